package dev.phoneharness;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.json.JSONException;
import org.json.JSONObject;

/** One JSON message a line. Each starts with a marker, since vendor code prints to the same stream. */
final class Wire {
    private final OutputStream out;

    Wire(OutputStream out) {
        this.out = out;
    }

    synchronized void send(JSONObject message) {
        try {
            out.write(("PHR1 " + message + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException hostGone) {
            // The input ends too, and that stops the reader.
        }
    }

    /** An object from alternating names and values. Null values are left out. */
    static JSONObject json(Object... pairs) {
        JSONObject object = new JSONObject();
        for (int i = 0; i < pairs.length; i += 2) put(object, (String) pairs[i], pairs[i + 1]);
        return object;
    }

    static JSONObject put(JSONObject object, String name, Object value) {
        try {
            return object.put(name, value);
        } catch (JSONException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static JSONObject error(Throwable error) {
        if (error instanceof Failure) return json("error", ((Failure) error).code, "message", error.getMessage());
        return json("error", "crashed", "message", error.toString());
    }
}
