package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.PATIENCE;
import static dev.interlock.examples.faults.Node.await;
import static dev.interlock.examples.faults.Node.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.examples.Parts;
import dev.interlock.examples.oracle.Fence.State;
import dev.interlock.junit.InterlockTest;
import dev.interlock.point.Failpoint;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@InterlockTest
class FenceFailpointTest {
  @ParameterizedTest
  @ValueSource(strings = {"return(not_leader)", "return(fenced)"})
  void refusedPersistLeavesTheNodeOutOfServiceUntilItsNextEpoch(String refusal) throws Exception {
    try (Node node = new Node(Parts.STANDARD)) {
      try (Failpoint.Armed armed = Failpoint.configure(Races.FENCE, refusal)) {
        node.service().driver().grant(1);
        armed.awaitHit(1, PATIENCE);
        assertThat(await(node.send("GET", "/timestamp")).statusCode()).isEqualTo(503);
      }
      node.service().driver().grant(2);

      assertThat(node.nextState()).isEqualTo(new State(1, false));
      assertThat(node.nextState()).isEqualTo(new State(2, false));
      assertThat(node.nextState()).isEqualTo(new State(2, true));
    }
  }

  @InterlockTest
  void failedWriteIsTriedAgain() throws Exception {
    try (Node node = new Node(Parts.STANDARD);
        Failpoint.Armed armed = Failpoint.configure(Races.FENCE, "2*return(storage)")) {
      await(node.service().lead(1));

      assertThat(armed.hitCount()).isEqualTo(2);
      assertThat(ok(node.send("GET", "/timestamp"))).isEqualTo("1");
    }
  }
}
