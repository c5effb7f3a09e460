package dev.interlock.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.examples.Parts;
import dev.interlock.examples.faults.Fault;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class TourTest {
  private final StringWriter output = new StringWriter();
  private final Transcript transcript = new Transcript(new PrintWriter(output));

  @Test
  void faultThatIsNotCaughtFailsTheDemo() {
    new Tour(transcript).showFault(new Fault("Missed", "site", Parts.STANDARD, node -> {}));

    assertThat(transcript.conclude()).isFalse();
    assertThat(output.toString()).contains("passed without its fix");
  }

  @Test
  void anyOtherFailureIsNeitherACatchNorAPass() {
    new Tour(transcript).showFault(new Fault("Broken", "site", Parts.STANDARD, node -> {
      throw new AssertionError("no route");
    }));

    assertThat(transcript.conclude()).isFalse();
    assertThat(output.toString()).contains("no route").doesNotContain("caught", "passes");
  }
}
