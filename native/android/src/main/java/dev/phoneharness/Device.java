package dev.phoneharness;

import android.graphics.Bitmap;
import android.graphics.Point;
import android.os.RemoteException;
import android.view.InputEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import java.util.List;

/** What the reader needs from Android. */
interface Device {
    /** The windows as they are now, from front to back. */
    List<AccessibilityWindowInfo> windows();

    /** The node with input focus as it is now, or null. */
    AccessibilityNodeInfo focus();

    /** With `sync`, returns once the app has handled the event. */
    boolean inject(InputEvent event, boolean sync);

    /** Null when the system withholds the picture. */
    Bitmap screenshot();

    Point size();

    boolean locked() throws RemoteException;

    boolean awake() throws RemoteException;
}
