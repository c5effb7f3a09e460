package dev.interlock.examples.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.examples.Parts;
import dev.interlock.finding.Kind;
import dev.interlock.junit.ExpectedFindings;
import dev.interlock.junit.InterlockTest;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Proves that each scenario tests something: it always fails without its fix, and never with it.
 */
@InterlockTest(deadline = 120)
class InversionTest {
  private static final int RUNS = 200;
  private static final Logger SERVICE_LOG = Logger.getLogger("dev.interlock.examples");
  private static final Map<Fault, Kind> FINDINGS = Map.of(
      Fault.REENTRY, Kind.REENTRY,
      Fault.WRONG_ORDER, Kind.ORDER_VIOLATION,
      Fault.BLOCKED_LOOP, Kind.BLOCKED_LOOP);

  @BeforeAll
  static void hideTheFailedRequests() {
    SERVICE_LOG.setLevel(Level.OFF);
  }

  @AfterAll
  static void showFailedRequestsAgain() {
    SERVICE_LOG.setLevel(null);
  }

  static List<Fault> faults() {
    return Fault.ALL;
  }

  @ParameterizedTest
  @MethodSource("faults")
  void passesEveryTimeWithTheFix(Fault fault) throws Exception {
    for (int run = 0; run < RUNS; run++) {
      fault.runOn(Parts.STANDARD);
    }
  }

  @ParameterizedTest
  @MethodSource("faults")
  void failsEveryTimeWithTheFixInverted(Fault fault, ExpectedFindings findings) {
    if (FINDINGS.containsKey(fault)) {
      findings.expect(FINDINGS.get(fault));
    }
    for (int run = 0; run < RUNS; run++) {
      assertThatThrownBy(() -> fault.runOn(fault.inverted()))
          .as("run %d", run)
          .isInstanceOf(Caught.class);
    }
  }
}
