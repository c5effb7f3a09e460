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

  /** Made once the report holds a hang that lasts, with every stack. */
  public static final String HUNG = ".hung";

  /** A whole name: the report, written by the command, of the predictions to confirm. */
  public static final String PREDICTIONS = "predictions.json";

  private RunFolder() {}
}
