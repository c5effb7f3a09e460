package dev.interlock.check.internal.code;

import dev.interlock.finding.Location;

/** One instruction of one method. There is one object for each, so sites compare by identity. */
public final class Site {
  private final Method method;
  private final int index;
  private final int line;
  private final int bypasses;

  Site(Method method, int index, int line, int bypasses) {
    this.bypasses = bypasses;
    this.method = method;
    this.index = index;
    this.line = line;
  }

  public Method method() {
    return method;
  }

  /** Returns its position among the method's instructions. */
  public int index() {
    return index;
  }

  /** Returns in how many ways its method can end normally without reaching it. */
  public int bypasses() {
    return bypasses;
  }

  public Location location() {
    ClassInfo owner = method.owner();
    return new Location(
        owner.name().replace('/', '.'), method.member().name(), owner.sourceFile(), line);
  }
}
