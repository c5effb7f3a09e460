package dev.interlock.cli.run;

import dev.interlock.diagnosis.report.Report;
import java.time.Duration;

/**
 * How one run of the command went.
 *
 * @param report the merged reports of its JVMs
 * @param unsaved whether some JVM had findings that are not in it
 * @param jvms how many JVMs loaded the agent
 * @param exitCode the command's own
 * @param stopped whether Interlock killed it
 * @param duration how long it ran
 */
record Outcome(
    Report report, boolean unsaved, int jvms, int exitCode, boolean stopped, Duration duration) {}
