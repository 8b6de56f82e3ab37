package dev.phoneharness;

import android.os.Bundle;
import android.text.Spanned;
import android.text.TextUtils;
import android.text.style.CharacterStyle;
import android.text.style.ParagraphStyle;
import android.text.style.SuggestionSpan;
import android.view.accessibility.AccessibilityNodeInfo;
import org.json.JSONObject;

/** Edits the focused field. Setting its text bypasses the keyboard, so no layout, autocorrect or Pinyin alters it. */
final class Typist {
    private static final long REACTION_MS = 150;
    private static final long POLL_MS = 20;
    private static final int READ_BACK_POLLS = 25;
    /** Past this, a field may be reporting only part of its text. */
    private static final int MAX_REWRITTEN = 20_000;

    private final Input input;
    private final AccessibilityNodeInfo field;

    Typist(Device device, Input input) throws Failure {
        this.input = input;
        input.settle(REACTION_MS);
        field = editableIn(device.focus());
    }

    JSONObject append(String text) throws Failure {
        if (field == null) return typeBlind(text, "no text field has the focus");
        CharSequence held = held();
        if (field.isPassword()) {
            if (held.length() == 0 && !Input.hasKeys(text) && setText(text)) return new JSONObject();
            return typeBlind(text, "a password field cannot be read");
        }
        // Text with no caret in it may be a label, which must not be typed back in.
        if (held.length() > 0 && field.getTextSelectionEnd() < 0) return typeBlind(text, "the field does not say what it holds");
        // A field that selects all its text, as an address bar does, means it to be typed over.
        boolean allSelected = held.length() > 0 && Math.abs(field.getTextSelectionEnd() - field.getTextSelectionStart()) == held.length();
        CharSequence kept = allSelected ? "" : held;
        String expected = kept + text;
        boolean rewritable = isPlain(kept);
        if (rewritable && setText(expected)) {
            JSONObject result = readBack(expected);
            if (expected.contentEquals(held()) && field.getTextSelectionStart() != expected.length()) moveCaret(expected.length());
            return result;
        }
        requireKeys(text, rewritable ? "the field takes keys only" : "rewriting the field would lose its formatting");
        if (!allSelected) moveCaret(held.length());
        input.type(text);
        return held.length() > MAX_REWRITTEN ? new JSONObject() : readBack(expected);
    }

    JSONObject clear() throws Failure {
        if (field == null || !setText("")) throw new Failure("unavailable", "the field takes keys only");
        return field.isPassword() ? new JSONObject() : readBack("");
    }

    private JSONObject typeBlind(String text, String why) throws Failure {
        requireKeys(text, why);
        input.type(text);
        return new JSONObject();
    }

    private static void requireKeys(String text, String why) throws Failure {
        if (!Input.hasKeys(text)) throw new Failure("untypeable", why);
    }

    /** Gives `expected` and `actual` if the field is still there and never came to hold the text. */
    private JSONObject readBack(String expected) throws Failure {
        for (int poll = 0; field.refresh(); poll++) {
            String actual = held().toString();
            // An address bar suggests the rest of an address, and selects it.
            boolean completed = actual.startsWith(expected) && !expected.isEmpty()
                    && field.getTextSelectionStart() == expected.length() && field.getTextSelectionEnd() == actual.length();
            if (actual.equals(expected) || completed) break;
            if (poll == READ_BACK_POLLS) return Wire.json("expected", expected, "actual", actual);
            input.pause(POLL_MS);
        }
        return new JSONObject();
    }

    private CharSequence held() {
        CharSequence text = field.getText();
        boolean hint = field.isShowingHintText() || (TextUtils.equals(text, field.getHintText()) && field.getTextSelectionEnd() <= 0);
        return text == null || hint ? "" : text;
    }

    private boolean setText(String text) {
        Bundle arguments = new Bundle();
        arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
        return field.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments);
    }

    private void moveCaret(int to) {
        Bundle arguments = new Bundle();
        arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_START_INT, to);
        arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_END_INT, to);
        field.performAction(AccessibilityNodeInfo.ACTION_SET_SELECTION, arguments);
    }

    /** Whether setting this text again would lose nothing: no picture, style or link. */
    private boolean isPlain(CharSequence text) {
        if (text.length() == 0) return true;
        // A web page's rich editor has its paragraphs as children.
        if (text.length() > MAX_REWRITTEN || text.toString().indexOf('\uFFFC') >= 0 || hasParagraphs()) return false;
        if (!(text instanceof Spanned)) return true;
        Spanned spanned = (Spanned) text;
        for (Object span : spanned.getSpans(0, text.length(), Object.class)) {
            boolean fromKeyboard = span instanceof SuggestionSpan || (spanned.getSpanFlags(span) & Spanned.SPAN_COMPOSING) != 0;
            if (!fromKeyboard && (span instanceof CharacterStyle || span instanceof ParagraphStyle)) return false;
        }
        return true;
    }

    private boolean hasParagraphs() {
        return field.getChildCount() > 0 && field.getExtras().containsKey("AccessibilityNodeInfo.chromeRole");
    }

    /** Toolkits that draw their own widgets may report their host view as the focus. */
    private static AccessibilityNodeInfo editableIn(AccessibilityNodeInfo node) {
        if (node == null || (node.isEditable() && node.isFocused())) return node;
        for (int i = 0; i < node.getChildCount(); i++) {
            AccessibilityNodeInfo found = editableIn(node.getChild(i));
            if (found != null) return found;
        }
        return null;
    }
}
