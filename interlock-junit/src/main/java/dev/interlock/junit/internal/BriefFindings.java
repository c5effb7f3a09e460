package dev.interlock.junit.internal;

import dev.interlock.explore.internal.run.UserCode;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.internal.finding.FindingText;
import java.util.List;

/** Words findings for a test's failure, where the user's lines must not drown in plumbing. */
final class BriefFindings {
  private static final int MAX_FRAMES = 8;

  private BriefFindings() {}

  static String text(Finding finding) {
    List<Participant> threads = finding.threads().stream()
        .map(thread -> new Participant(
            thread.name(), thread.id(), thread.holds(), thread.wants(), trim(thread.stack())))
        .toList();
    return FindingText.of(
        new Finding(
            finding.kind(),
            finding.status(),
            finding.summary(),
            finding.advice(),
            threads,
            finding.locations(),
            finding.bystanders()),
        MAX_FRAMES);
  }

  static boolean isUsers(Location frame) {
    return UserCode.isUsers(frame.className());
  }

  /** Keeps the frames from the user's outermost to the call that their innermost makes. */
  private static List<Location> trim(List<Location> stack) {
    List<Boolean> users = stack.stream().map(BriefFindings::isUsers).toList();
    return users.contains(true)
        ? stack.subList(Math.max(0, users.indexOf(true) - 1), users.lastIndexOf(true) + 1)
        : stack;
  }
}
