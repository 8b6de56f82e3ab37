package dev.phoneharness;

import android.app.ActivityThread;
import android.app.UiAutomation;
import android.content.Context;
import android.view.InputEvent;
import android.view.accessibility.AccessibilityInteractionClient;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** All of the reader's reflection. The constructor resolves every method, so that a check can try it on any release. */
final class Hidden {
    private final Method clearCache;
    private final Method inject;
    private final Method systemContext;

    Hidden() throws NoSuchMethodException {
        // Android 13 gave each connection a cache of its own.
        clearCache = either(AccessibilityInteractionClient.class, "clearCache", int.class);
        // Android 12 added a way not to wait for window animations.
        inject = either(UiAutomation.class, "injectInputEvent", InputEvent.class, boolean.class, boolean.class);
        // Its return type is not public in every release.
        systemContext = ActivityThread.class.getMethod("getSystemContext");
    }

    void clearCache(UiAutomation automation) {
        call(clearCache, AccessibilityInteractionClient.getInstance(), automation.getConnectionId());
    }

    boolean inject(UiAutomation automation, InputEvent event, boolean sync) {
        return (Boolean) call(inject, automation, event, sync, false);
    }

    Context systemContext() {
        return (Context) call(systemContext, ActivityThread.systemMain());
    }

    /** The method with these parameters, or its older form that lacks the last. */
    private static Method either(Class<?> owner, String name, Class<?>... parameters) throws NoSuchMethodException {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException older) {
            return owner.getMethod(name, Arrays.copyOf(parameters, parameters.length - 1));
        }
    }

    private static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, Arrays.copyOf(arguments, method.getParameterCount()));
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : new RuntimeException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
