package dev.phoneharness;

import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.Process;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.json.JSONArray;
import org.json.JSONObject;

/** Runs under `app_process`, and speaks only over its standard input and output. */
public final class Reader {
    private static final long IDLE_MS = 60_000;
    private static volatile Session session;

    public static void main(String[] arguments) {
        Wire wire = new Wire(new FileOutputStream(FileDescriptor.out));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail(wire, error));
        try {
            // The code is loaded already, so nothing needs to stay on the phone.
            new File(System.getProperty("java.class.path")).delete();
            // Parts of the framework post to the main looper.
            if (Looper.getMainLooper() == null) Looper.prepareMainLooper();
            new Thread(Reader::listen, "requests").start();
            if (arguments.length > 0) {
                // This has a process to itself because it makes the framework take the process for the system's own.
                wire.send(apps(new Hidden().systemContext().getPackageManager()));
                exit();
            }
            HandlerThread events = new HandlerThread("events");
            events.start();
            AndroidDevice device = new AndroidDevice(events.getLooper());
            session = new Session(device, wire, IDLE_MS, Reader::exit);
            device.onEvent(session::changed);
            session.start(Process.myPid());
            Looper.loop();
        } catch (Throwable error) {
            fail(wire, error);
        }
    }

    static JSONObject apps(PackageManager packages) {
        JSONArray apps = new JSONArray();
        Intent launcher = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
        for (ResolveInfo app : packages.queryIntentActivities(launcher, 0)) {
            apps.put(Wire.json("id", app.activityInfo.packageName, "label", app.loadLabel(packages).toString()));
        }
        return Wire.json("event", "apps", "apps", apps);
    }

    /** Listens from the very start, so that the process ends with its stream even if connecting hangs. */
    private static void listen() {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            for (String line; (line = in.readLine()) != null; ) session.receive(line);
        } catch (IOException hungUp) {
            // A terminal reports its far end's closing as an error.
        }
        if (session == null) exit();
        else session.stop();
    }

    private static void fail(Wire wire, Throwable error) {
        wire.send(Wire.put(Wire.error(error), "event", "failed"));
        exit();
    }

    private static void exit() {
        Runtime.getRuntime().halt(0);
    }
}
