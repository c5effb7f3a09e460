package dev.interlock.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.lock.LockFixture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CapTest extends LockFixture {
  @Test
  void admitsUpToItsLimitAndWarnsOnce() throws Exception {
    Cap cap = new Cap(3, "things");
    assertThat(IntStream.range(0, 100).filter(i -> cap.admit())).containsExactly(0, 1, 2);
    assertThat(flushedLog()).containsExactly("There are more than 3 things");
  }
}
