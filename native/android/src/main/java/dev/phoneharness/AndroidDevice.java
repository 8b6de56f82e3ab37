package dev.phoneharness;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.app.UiAutomationConnection;
import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.Point;
import android.hardware.display.DisplayManagerGlobal;
import android.os.IPowerManager;
import android.os.Looper;
import android.os.RemoteException;
import android.os.ServiceManager;
import android.view.Display;
import android.view.DisplayInfo;
import android.view.IWindowManager;
import android.view.InputEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import java.util.List;

/**
 * The phone, through the connection that its own `uiautomator` command uses. It is never disconnected, because that
 * rewrites the rotation setting; the system lets go of it when the process ends.
 */
final class AndroidDevice implements Device {
    private final Hidden hidden = new Hidden();
    private final IWindowManager windowManager = IWindowManager.Stub.asInterface(ServiceManager.getService(Context.WINDOW_SERVICE));
    private final IPowerManager powerManager = IPowerManager.Stub.asInterface(ServiceManager.getService(Context.POWER_SERVICE));
    private final UiAutomation automation;

    AndroidDevice(Looper callbacks) throws NoSuchMethodException, Failure {
        automation = new UiAutomation(callbacks, new UiAutomationConnection());
        try {
            automation.connect(UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
        } catch (IllegalStateException e) {
            if (!String.valueOf(e.getMessage()).contains("already registered")) throw e;
            throw new Failure("busy", "another automation tool is connected to the phone");
        }
        AccessibilityServiceInfo info = automation.getServiceInfo();
        info.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS;
        automation.setServiceInfo(info);
    }

    void onEvent(Runnable listener) {
        automation.setOnAccessibilityEventListener(event -> listener.run());
    }

    @Override
    public List<AccessibilityWindowInfo> windows() {
        hidden.clearCache(automation);
        return automation.getWindows();
    }

    @Override
    public AccessibilityNodeInfo focus() {
        hidden.clearCache(automation);
        return automation.findFocus(AccessibilityNodeInfo.FOCUS_INPUT);
    }

    @Override
    public boolean inject(InputEvent event, boolean sync) {
        return hidden.inject(automation, event, sync);
    }

    @Override
    public Bitmap screenshot() {
        return automation.takeScreenshot();
    }

    @Override
    public Point size() {
        DisplayInfo display = DisplayManagerGlobal.getInstance().getDisplayInfo(Display.DEFAULT_DISPLAY);
        return new Point(display.logicalWidth, display.logicalHeight);
    }

    @Override
    public boolean locked() throws RemoteException {
        return windowManager.isKeyguardLocked();
    }

    @Override
    public boolean awake() throws RemoteException {
        return powerManager.isInteractive();
    }
}
