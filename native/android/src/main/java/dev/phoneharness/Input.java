package dev.phoneharness;

import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONArray;
import org.json.JSONException;

/** Touches and keys, one request at a time. No finger or key is left down, whatever ends a request. */
final class Input {
    private static final long PAUSE_SLICE_MS = 20;
    private static final int SECOND_FINGER = 1 << MotionEvent.ACTION_POINTER_INDEX_SHIFT;

    private final Device device;
    private final Set<Integer> cancelled = ConcurrentHashMap.newKeySet();
    private volatile boolean allCancelled;
    private int current;
    private long lastEventAt = Long.MIN_VALUE;

    Input(Device device) {
        this.device = device;
    }

    void begin(int id) throws Failure {
        current = id;
        cancelled.removeIf(earlier -> earlier < id);
        pause(0);
    }

    void cancel(int id) {
        cancelled.add(id);
    }

    void cancelAll() {
        allCancelled = true;
    }

    /** Sleeps, unless the request is cancelled. */
    void pause(long ms) throws Failure {
        for (long left = ms; ; left -= PAUSE_SLICE_MS) {
            if (allCancelled || cancelled.contains(current)) throw new Failure("cancelled", "cancelled");
            if (left <= 0) return;
            SystemClock.sleep(Math.min(left, PAUSE_SLICE_MS));
        }
    }

    /** Gives the app until `ms` after the last event to react to it. */
    void settle(long ms) throws Failure {
        pause(Math.max(lastEventAt + ms, SystemClock.uptimeMillis()) - SystemClock.uptimeMillis());
    }

    /**
     * A stroke is a list of `[pause, x, y]`, or `[pause, x, y, x2, y2]` for two fingers. They come down at its first
     * point, move through the others, and lift at the last.
     */
    void touch(JSONArray strokes) throws Failure, JSONException {
        for (int i = 0; i < strokes.length(); i++) stroke(strokes.getJSONArray(i));
    }

    private void stroke(JSONArray points) throws Failure, JSONException {
        JSONArray at = points.getJSONArray(0);
        int fingers = at.length() / 2;
        pause(at.getLong(0));
        long downAt = SystemClock.uptimeMillis();
        boolean down = true;
        try {
            send(motion(downAt, MotionEvent.ACTION_DOWN, at, 1), true);
            if (fingers == 2) send(motion(downAt, MotionEvent.ACTION_POINTER_DOWN | SECOND_FINGER, at, 2), true);
            for (int i = 1; i < points.length(); i++) {
                pause(points.getJSONArray(i).getLong(0));
                at = points.getJSONArray(i);
                if (i < points.length() - 1) send(motion(downAt, MotionEvent.ACTION_MOVE, at, fingers), false);
            }
            // The touch may already have closed its window, and then the system turns these down.
            if (fingers == 2) inject(motion(downAt, MotionEvent.ACTION_POINTER_UP | SECOND_FINGER, at, 2), true);
            inject(motion(downAt, MotionEvent.ACTION_UP, at, 1), true);
            down = false;
        } finally {
            // An up would complete the tap or the drop that was just called off.
            if (down) inject(motion(downAt, MotionEvent.ACTION_CANCEL, at, fingers), true);
        }
    }

    /** As with the phone's own `input`, it is no failure if no window takes the key. */
    void press(int code) throws Failure {
        inject(key(KeyEvent.ACTION_DOWN, code, 0), true);
        inject(key(KeyEvent.ACTION_UP, code, 0), true);
    }

    static boolean hasKeys(String text) {
        return text.matches("[ -~]*");
    }

    /** Each character is handled before the next is sent, so that none overtakes another. */
    void type(String text) throws Failure {
        KeyCharacterMap keys = KeyCharacterMap.load(KeyCharacterMap.VIRTUAL_KEYBOARD);
        for (char character : text.toCharArray()) {
            pause(0);
            boolean delivered = true;
            for (KeyEvent event : keys.getEvents(new char[] {character})) {
                delivered &= inject(key(event.getAction(), event.getKeyCode(), event.getMetaState()), true);
            }
            if (!delivered) throw new Failure("rejected", "the system did not deliver a key");
        }
    }

    private void send(InputEvent event, boolean sync) throws Failure {
        if (!inject(event, sync)) throw new Failure("rejected", "the system did not deliver the touch");
    }

    private boolean inject(InputEvent event, boolean sync) throws Failure {
        try {
            return device.inject(event, sync);
        } catch (SecurityException e) {
            throw new Failure("denied", String.valueOf(e.getMessage()));
        } finally {
            lastEventAt = SystemClock.uptimeMillis();
        }
    }

    private static KeyEvent key(int action, int code, int meta) {
        long now = SystemClock.uptimeMillis();
        return new KeyEvent(now, now, action, code, 0, meta, KeyCharacterMap.VIRTUAL_KEYBOARD, 0, 0, InputDevice.SOURCE_KEYBOARD);
    }

    private static MotionEvent motion(long downAt, int action, JSONArray point, int fingers) throws JSONException {
        MotionEvent.PointerProperties[] properties = new MotionEvent.PointerProperties[fingers];
        MotionEvent.PointerCoords[] coordinates = new MotionEvent.PointerCoords[fingers];
        for (int i = 0; i < fingers; i++) {
            properties[i] = new MotionEvent.PointerProperties();
            properties[i].id = i;
            properties[i].toolType = MotionEvent.TOOL_TYPE_FINGER;
            coordinates[i] = new MotionEvent.PointerCoords();
            coordinates[i].x = (float) point.getDouble(1 + 2 * i);
            coordinates[i].y = (float) point.getDouble(2 + 2 * i);
            coordinates[i].pressure = 1;
            coordinates[i].size = 1;
        }
        return MotionEvent.obtain(downAt, SystemClock.uptimeMillis(), action, fingers, properties, coordinates,
                0, 0, 1, 1, 0, 0, InputDevice.SOURCE_TOUCHSCREEN, 0);
    }
}
