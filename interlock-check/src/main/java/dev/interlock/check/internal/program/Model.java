package dev.interlock.check.internal.program;

/** A program and everything that is worked out from it on demand, for one thread. */
public record Model(
    Program program,
    Uses uses,
    Paths paths,
    Origins origins,
    Declarations declarations,
    JdkLocks jdkLocks,
    Guards guards,
    Suppressions suppressions) {
  public static Model of(Program program) {
    Uses uses = new Uses(program);
    Paths paths = new Paths(program, uses);
    Origins origins = new Origins(uses, paths);
    return new Model(
        program,
        uses,
        paths,
        origins,
        new Declarations(program, uses, paths, origins),
        new JdkLocks(program, uses, origins),
        new Guards(program, paths),
        new Suppressions(program, uses));
  }
}
