package dev.interlock.check.internal.code;

/** That a boolean is true, or that it is false. */
public record Condition(Value flag, boolean wanted) {
  /** Returns whether the flag is the opposite constant. */
  public boolean isImpossible() {
    return flag == (wanted ? Value.Opaque.FALSE : Value.Opaque.TRUE);
  }
}
