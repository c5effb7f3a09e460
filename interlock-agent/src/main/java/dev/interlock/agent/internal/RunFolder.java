package dev.interlock.agent.internal;

/**
 * The names in the folder through which {@code interlock run} talks to the JVMs of its command.
 * Each JVM picks a random name, and adds these endings to it. They are constants, so that the
 * command needs no class of the agent at run time.
 */
public final class RunFolder {
  /**
   * Made at the start. Soon after, it holds the pid, a space and the start time in milliseconds.
   */
  public static final String STARTED = ".jvm";

  /** The report, once there is anything in it. It is replaced in one step. */
  public static final String REPORT = ".report";

  /** An empty file, which is there while the report lacks no finding. */
  static final String SAVED = ".saved";

  /** The name of that file while the JVM has findings that it has not managed to write. */
  public static final String UNSAVED = ".unsaved";

  /** Made once the report holds a hang that lasts, with every stack. */
  public static final String HUNG = ".hung";

  /** Holds the target of an injected point that a thread has reached. */
  public static final String REACHED = ".reached";

  /** The start of the error for a point that none has. */
  public static final String NOT_REACHED = "Nothing was injected, since no thread reached ";

  /** A whole name: the report, written by the command, of the predictions to confirm. */
  public static final String PREDICTIONS = "predictions.json";

  private RunFolder() {}
}
