package dev.interlock.examples.faults;

/** A scenario saw the very fault that it is for. Any other failure is a plain error. */
public final class Caught extends AssertionError {
  private static final long serialVersionUID = 1L;

  Caught(String symptom) {
    super(symptom);
  }

  static void when(boolean seen, String symptom) {
    if (seen) {
      throw new Caught(symptom);
    }
  }
}
