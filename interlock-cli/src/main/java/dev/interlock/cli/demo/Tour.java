package dev.interlock.cli.demo;

import dev.interlock.examples.Parts;
import dev.interlock.examples.faults.Caught;
import dev.interlock.examples.faults.Fault;
import dev.interlock.examples.faults.Node;

/** Shows the service at work, and each fault's scenario without its fix and with it. */
final class Tour {
  private final Transcript transcript;

  Tour(Transcript transcript) {
    this.transcript = transcript;
  }

  void showService() {
    transcript.section(
        "A timestamp service on Netty and SQLite, started afresh for each scenario", () -> {
          try (Node node = new Node(Parts.STANDARD)) {
            Node.await(node.service().lead(1));
            for (int i = 0; i < 2; i++) {
              String timestamp = Node.ok(node.send("GET", "/timestamp"));
              transcript.line("GET", node.service().uri() + "/timestamp -> " + timestamp);
            }
          }
        });
  }

  void showFault(Fault fault) {
    transcript.section(
        fault.title(),
        () -> transcript.line("site", fault.site()),
        () -> transcript.prose("inverted", "caught: " + symptomOf(fault)),
        () -> {
          fault.runOn(Parts.STANDARD);
          transcript.line("fixed", "passes");
        });
  }

  private static String symptomOf(Fault fault) throws Exception {
    try {
      fault.runOn(fault.inverted());
    } catch (Caught caught) {
      return String.valueOf(caught.getMessage());
    }
    throw new AssertionError("The scenario passed without its fix");
  }
}
