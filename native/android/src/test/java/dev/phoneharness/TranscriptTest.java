package dev.phoneharness;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.ErrorCollector;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

/** The simulated reader that the host's tests use is held to the same transcripts. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = {26, 31, 35}, manifest = Config.NONE)
public class TranscriptTest {
    @Rule public final ErrorCollector errors = new ErrorCollector();

    @Test
    public void answersAsRecorded() throws Exception {
        JSONArray transcripts = new JSONArray(Files.readString(Path.of("test/reader/transcripts.json")));
        for (int i = 0; i < transcripts.length(); i++) {
            JSONObject transcript = transcripts.getJSONObject(i);
            errors.checkSucceeds(() -> play(transcript));
        }
    }

    private static Void play(JSONObject transcript) throws Exception {
        String name = transcript.getString("name");
        JSONObject given = transcript.getJSONObject("given");
        StagedPhone phone = new StagedPhone(given, Long.MAX_VALUE);
        phone.session.receive(transcript.getJSONObject("send").put("id", 7).toString());
        JSONObject reply = phone.next(message -> message.has("id"));
        JSONObject state = Wire.json("revision", 0, "locked", given.optBoolean("locked"),
                "awake", given.optBoolean("awake", true), "width", 100, "height", 200);
        assertEquals(name, transcript.getJSONObject("reply").put("id", 7).put("state", state).toString(), reply.toString());
        assertEquals(name, transcript.has("input") ? transcript.get("input").toString() : "[]", new JSONArray(phone.touches).toString());
        if (phone.field != null) assertEquals(name, transcript.getString("holds"), phone.field.getText().toString());
        phone.session.stop();
        return null;
    }
}
