package dev.interlock.agent.internal.inject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.point.InjectionTarget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlaggedPointTest {
  private final List<String> notes = new ArrayList<>();
  private final FlaggedPoint held = point("a.B#held");
  private final FlaggedPoint awaited = point("a.B#awaited");

  @Test
  void waitsInVainOnlyOnceAndKeepsAnEarlierInterrupt() {
    held.holdUntil(awaited);
    Thread.currentThread().interrupt();
    held.apply(null, null);
    assertThat(Thread.interrupted()).isTrue();
    held.apply(null, null);
    assertThat(notes).singleElement().asString().contains("none reached \"a.B#awaited@entry\"");
  }

  @Test
  void doesNotWaitForWhatHasBeenReached() {
    held.holdUntil(awaited);
    awaited.apply(null, null);
    held.apply(null, null);
    assertThat(notes).isEmpty();
  }

  private FlaggedPoint point(String target) {
    return new FlaggedPoint(
        InjectionTarget.parse(target), Duration.ofMillis(1), notes::add, () -> {});
  }
}
