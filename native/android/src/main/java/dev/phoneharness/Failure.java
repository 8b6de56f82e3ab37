package dev.phoneharness;

/** An expected failure. The host decides what to do by its code. */
final class Failure extends Exception {
    private static final long serialVersionUID = 1;
    final String code;

    Failure(String code, String message) {
        super(message);
        this.code = code;
    }
}
