package dev.interlock.metrics;

import dev.interlock.testing.Child;
import dev.interlock.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs Prometheus's own checker, and expects it to succeed. */
final class Promtool {
  private Promtool() {}

  static void accepts(String input, String... arguments) throws Exception {
    Child promtool = Child.of(Programs.require("promtool")).arguments(arguments);
    Path file = Files.createTempFile("promtool", ".txt");
    try {
      promtool.reading(Files.writeString(file, input)).output();
    } finally {
      Files.delete(file);
    }
  }
}
