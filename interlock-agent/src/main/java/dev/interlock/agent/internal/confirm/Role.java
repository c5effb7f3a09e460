package dev.interlock.agent.internal.confirm;

import dev.interlock.agent.internal.predict.Realisation;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of one thread in a predicted cycle. Any thread may play it that comes by the same calls.
 *
 * @param request the stack at which it asks for the lock of the next role
 * @param first the stack at which it takes the lock that the previous role wants; may be empty
 * @param heldSite the top of {@code first}, if known
 * @param queuedWriter whether it holds nothing in the cycle, and only has to wait to write
 */
record Role(
    List<Location> request,
    List<Location> first,
    @Nullable Location heldSite,
    boolean queuedWriter) {
  private static final int COMPARED_FRAMES = 24;

  static List<Role> of(Finding predicted) {
    List<Role> roles = new ArrayList<>();
    for (int i = 0; i < predicted.threads().size(); i++) {
      List<Location> stack = predicted.threads().get(i).stack();
      Participant.Held hold = Realisation.holdInCycle(predicted, i);
      Location site = hold == null ? null : hold.site();
      roles.add(new Role(stack, firstStack(site, stack), site, hold == null));
    }
    return roles;
  }

  private static List<Location> firstStack(@Nullable Location site, List<Location> request) {
    if (site == null) {
      return List.of();
    }
    List<Location> stack = new ArrayList<>(List.of(site));
    int frame = Realisation.frameOf(site, request);
    if (frame >= 0) {
      stack.addAll(request.subList(frame + 1, request.size()));
    }
    return stack;
  }

  /**
   * Returns whether a stack begins as expected. Below the top, only the host's frames count, and
   * not their classes, whose names may be generated.
   */
  static boolean matches(List<Location> expected, List<Location> actual) {
    if (expected.isEmpty() || actual.isEmpty() || !expected.get(0).equals(actual.get(0))) {
      return false;
    }
    List<Location> wanted = hostFrames(expected);
    List<Location> seen = hostFrames(actual);
    for (int i = 0; i < wanted.size(); i++) {
      if (i >= seen.size()
          || wanted.get(i).line() != seen.get(i).line()
          || !wanted.get(i).method().equals(seen.get(i).method())) {
        return false;
      }
    }
    return true;
  }

  private static List<Location> hostFrames(List<Location> stack) {
    List<Location> frames = new ArrayList<>();
    for (Location frame : stack) {
      if (!Stacks.isPlumbing(frame) && frames.size() < COMPARED_FRAMES) {
        frames.add(frame);
      }
    }
    return frames;
  }
}
