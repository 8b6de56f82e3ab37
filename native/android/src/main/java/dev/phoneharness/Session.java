package dev.phoneharness;

import android.graphics.Bitmap;
import android.graphics.Point;
import android.os.RemoteException;
import android.util.Base64;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.json.JSONException;
import org.json.JSONObject;

/** Answers requests, and tells the host of every change. Reads and input each have a thread, so neither waits. */
final class Session {
    private static final long BEAT_MS = 500;
    private static final int JPEG_QUALITY = 92;

    private final Device device;
    private final Wire wire;
    private final long idleMs;
    private final Runnable exit;
    private final Input input;
    private final ExecutorService reads = Executors.newSingleThreadExecutor();
    private final ExecutorService actions = Executors.newSingleThreadExecutor();
    private final ScheduledExecutorService pushes = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger revision = new AtomicInteger();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicBoolean pushDue = new AtomicBoolean();
    private volatile long lastUsed = System.nanoTime();
    private boolean stopped;

    Session(Device device, Wire wire, long idleMs, Runnable exit) {
        this.device = device;
        this.wire = wire;
        this.idleMs = idleMs;
        this.exit = exit;
        input = new Input(device);
    }

    void start(int pid) {
        send(Wire.json("event", "ready", "pid", pid));
        pushes.scheduleWithFixedDelay(this::beat, BEAT_MS, BEAT_MS, TimeUnit.MILLISECONDS);
    }

    /** Events that arrive while a push is waiting share it. */
    void changed() {
        revision.incrementAndGet();
        if (pushDue.getAndSet(true)) return;
        pushes.execute(() -> {
            pushDue.set(false);
            send(Wire.json("event", "state"));
        });
    }

    synchronized void receive(String line) {
        if (stopped) return;
        JSONObject request;
        try {
            request = new JSONObject(line);
        } catch (JSONException e) {
            throw new IllegalArgumentException("a request is not JSON");
        }
        String op = request.optString("op");
        if (op.equals("quit")) {
            stop();
        } else if (op.equals("cancel")) {
            input.cancel(request.optInt("id"));
        } else {
            unanswered.incrementAndGet();
            boolean acts = op.equals("touch") || op.equals("key") || op.equals("text") || op.equals("clear");
            (acts ? actions : reads).execute(() -> answer(request, op, acts));
        }
    }

    /** Lifts any finger that is down, then ends the process. */
    synchronized void stop() {
        stopped = true;
        input.cancelAll();
        actions.shutdown();
        try {
            actions.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        exit.run();
    }

    private synchronized void beat() {
        if (stopped) return;
        boolean idle = unanswered.get() == 0 && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastUsed) >= idleMs;
        // `idle` promises that no unanswered request has run, or will.
        send(Wire.json("event", idle ? "idle" : "state"));
        if (idle) stop();
    }

    private void answer(JSONObject request, String op, boolean acts) {
        JSONObject reply;
        try {
            reply = acts ? act(request, op) : read(op);
        } catch (Throwable error) {
            reply = Wire.error(error);
        }
        send(Wire.put(reply, "id", request.optInt("id")));
        lastUsed = System.nanoTime();
        unanswered.decrementAndGet();
    }

    private JSONObject act(JSONObject request, String op) throws Exception {
        // The host allowed this on the lock state that was last pushed. It must still hold.
        if (request.optBoolean("unlocked") && (device.locked() || !device.awake())) {
            throw new Failure("locked", "the phone has just locked");
        }
        input.begin(request.getInt("id"));
        if (op.equals("text")) return new Typist(device, input).append(request.getString("text"));
        if (op.equals("clear")) return new Typist(device, input).clear();
        if (op.equals("touch")) input.touch(request.getJSONArray("strokes"));
        else input.press(request.getInt("code"));
        return new JSONObject();
    }

    private JSONObject read(String op) throws Failure {
        if (op.equals("tree")) return Trees.read(device, true);
        if (op.equals("app")) return Trees.read(device, false);
        if (op.equals("still")) return still();
        throw new IllegalArgumentException("no such request: " + op);
    }

    private JSONObject still() throws Failure {
        Bitmap bitmap = device.screenshot();
        if (bitmap == null) throw new Failure("unavailable", "the system withheld the picture");
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        bitmap.compress(Bitmap.CompressFormat.JPEG, JPEG_QUALITY, jpeg);
        bitmap.recycle();
        return Wire.json("jpeg", Base64.encodeToString(jpeg.toByteArray(), Base64.NO_WRAP));
    }

    /** Every message carries the state, read under the wire's lock so that an older one never follows a newer. */
    private void send(JSONObject message) {
        synchronized (wire) {
            try {
                Point size = device.size();
                wire.send(Wire.put(message, "state", Wire.json("revision", revision.get(),
                        "locked", device.locked(), "awake", device.awake(), "width", size.x, "height", size.y)));
            } catch (RemoteException | RuntimeException | LinkageError error) {
                wire.send(Wire.put(Wire.error(error), "event", "failed"));
                exit.run();
            }
        }
    }
}
