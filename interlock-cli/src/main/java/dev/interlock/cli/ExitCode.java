package dev.interlock.cli;

/** The exit codes that every command shares. */
public final class ExitCode {
  /** Nothing was found. */
  public static final int CLEAN = 0;

  /** Bad usage or unreadable input. */
  public static final int BAD_INPUT = 2;

  /** There are findings. */
  public static final int FINDINGS = 3;

  // Rows of a command's help.
  public static final String CLEAN_HELP = CLEAN + ":Nothing was found.";
  public static final String BAD_INPUT_HELP = BAD_INPUT + ":Bad usage or unreadable input.";
  public static final String FINDINGS_HELP = FINDINGS + ":There are findings.";

  private ExitCode() {}
}
