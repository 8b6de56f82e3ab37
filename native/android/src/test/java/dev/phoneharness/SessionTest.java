package dev.phoneharness;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.text.style.StyleSpan;
import android.util.Base64;
import android.view.InputEvent;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Config;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = {26, 31, 35}, manifest = Config.NONE)
public class SessionTest {
    private static final long NEVER = Long.MAX_VALUE;
    private static final String HOLD = "{id:1,op:touch,strokes:[[[0,5,6],[9000000000000,5,6]]]}";

    @Test
    public void announcesItselfThenPushesChanges() throws Exception {
        StagedPhone phone = new StagedPhone(new JSONObject(), NEVER);
        phone.session.start(42);
        assertEquals(42, phone.next(message -> true).getInt("pid"));
        phone.session.changed();
        assertEquals("state", phone.next(message -> message.optJSONObject("state").optInt("revision") == 1).get("event"));
        phone.session.stop();
    }

    @Test
    public void endsWhenIdleAndRunsNothingAfterSayingSo() throws Exception {
        StagedPhone phone = new StagedPhone(new JSONObject(), 0);
        phone.session.start(42);
        phone.next(message -> message.optString("event").equals("idle"));
        phone.session.receive("{id:1,op:key,code:3}");
        assertTrue(phone.exited.await(60, TimeUnit.SECONDS));
        assertEquals(List.of(), phone.touches);
    }

    @Test
    public void cancelsAHeldFingerWithoutTapping() throws Exception {
        StagedPhone phone = holding();
        phone.session.receive("{id:1,op:cancel}");
        assertEquals("cancelled", phone.next(message -> message.has("id")).get("error"));
        assertEquals(List.of("down 5,6", "cancel 5,6"), phone.touches);
    }

    @Test
    public void liftsItsFingerAndDropsQueuedInputWhenTheHostGoes() throws Exception {
        StagedPhone phone = holding();
        phone.session.receive("{id:2,op:key,code:3}");
        phone.session.stop();
        assertEquals("cancelled", phone.next(message -> message.optInt("id") == 2).get("error"));
        assertEquals(List.of("down 5,6", "cancel 5,6"), phone.touches);
        assertEquals(0, phone.exited.getCount());
    }

    @Test
    public void takesAStillWhileAFingerIsDown() throws Exception {
        StagedPhone phone = holding();
        phone.session.receive("{id:2,op:still}");
        byte[] jpeg = Base64.decode(phone.next(message -> message.has("id")).getString("jpeg"), Base64.DEFAULT);
        assertEquals(200, ImageIO.read(new ByteArrayInputStream(jpeg)).getHeight());
        phone.session.stop();
    }

    @Test
    public void reportsAMissingMethodAsACrash() throws Exception {
        StagedPhone phone = new StagedPhone(new JSONObject(), NEVER) {
            @Override
            public boolean inject(InputEvent event, boolean sync) {
                throw new NoSuchMethodError("injectInputEvent");
            }
        };
        phone.session.receive("{id:1,op:key,code:3}");
        assertEquals("crashed", phone.next(message -> message.has("id")).get("error"));
    }

    @Test
    public void keepsAFieldsFormatting() throws Exception {
        StagedPhone phone = new StagedPhone(new JSONObject("{field:{text:Bold,rich:true}}"), NEVER);
        phone.session.receive("{id:1,op:text,text:er}");
        phone.next(message -> message.has("id"));
        assertEquals(1, phone.field.getText().getSpans(0, 1, StyleSpan.class).length);
    }

    @Test
    public void listsTheLabelsOfLauncherApps() throws Exception {
        ResolveInfo app = new ResolveInfo();
        app.nonLocalizedLabel = "微信";
        app.activityInfo = new ActivityInfo();
        app.activityInfo.packageName = "com.tencent.mm";
        app.activityInfo.name = "Main";
        app.activityInfo.applicationInfo = new ApplicationInfo();
        PackageManager packages = RuntimeEnvironment.getApplication().getPackageManager();
        shadowOf(packages).addResolveInfoForIntent(new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER), app);
        assertEquals("{\"event\":\"apps\",\"apps\":[{\"id\":\"com.tencent.mm\",\"label\":\"微信\"}]}", Reader.apps(packages).toString());
    }

    private static StagedPhone holding() throws Exception {
        StagedPhone phone = new StagedPhone(new JSONObject(), NEVER);
        phone.session.receive(HOLD);
        while (phone.touches.isEmpty()) Thread.sleep(1);
        return phone;
    }
}
