package dev.interlock.explore.internal.run;

/**
 * One arrival at a yield point.
 *
 * @param resumer who takes the step that carries on from it
 * @param stepsBefore the steps that had begun by then
 */
public record Pass(String point, Actor resumer, int stepsBefore) {
  static final Actor BODY = new Actor("(test)", null, 1);

  /** Returns whether it is a blocking point in the body, which is never made to wait there. */
  public boolean isByBody() {
    return resumer.equals(BODY);
  }
}
