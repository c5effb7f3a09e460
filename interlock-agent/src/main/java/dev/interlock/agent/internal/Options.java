package dev.interlock.agent.internal;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows {@code -javaagent:interlock-agent.jar=}: pairs of {@code name=value}, by commas. */
final class Options {
  private static final int MAX_PORT = 65_535;

  /** Where each JVM that finds something makes a folder for its report. */
  @Nullable
  File out;

  /** Where the watchdog puts the evidence of a hang. */
  @Nullable
  File bundles;

  /** The loopback port of the watchdog's endpoints, or -1. */
  int port = -1;

  /** How long the agent's thread stays idle at first, unless the JVM ends; for tests. */
  int idleMillis;

  /** How long a stall must last, in milliseconds; zero for the default. */
  int stallMillis;

  /** The folder through which {@code interlock run} talks to its JVMs; see {@link RunFolder}. */
  @Nullable
  File run;

  /**
   * For how many milliseconds a thread may be held to confirm a prediction; zero for no confirming.
   */
  int confirmMillis;

  /** Whether to hold threads before their outer lock too. */
  boolean staged;

  /** The points to inject, each as {@code target=actions}. */
  final List<String> injections = new ArrayList<>();

  private Options() {}

  /** Reads the options, or throws an {@link IllegalArgumentException} that a user can act on. */
  static Options parse(String text) {
    Options options = new Options();
    for (String pair : split(text)) {
      int equals = pair.indexOf('=');
      if (equals <= 0 || equals == pair.length() - 1) {
        throw new IllegalArgumentException("the agent's option \"" + pair + "\" is not name=value");
      }
      options.set(pair.substring(0, equals).strip(), pair.substring(equals + 1));
    }
    return options;
  }

  /** A comma that no {@code name=} follows belongs to the value, as in a path. */
  private static List<String> split(String text) {
    List<String> pairs = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      if (!pairs.isEmpty() && continues(pairs.get(pairs.size() - 1), part)) {
        pairs.add(pairs.remove(pairs.size() - 1) + "," + part);
      } else if (!part.isBlank()) {
        pairs.add(part);
      }
    }
    return pairs;
  }

  /** So does all that is within the parentheses of an injection. */
  private static boolean continues(String pair, String part) {
    boolean open = pair.startsWith("inject=") && pair.lastIndexOf('(') > pair.lastIndexOf(')');
    return open || (!part.isEmpty() && part.indexOf('=') < 0);
  }

  private void set(String name, String value) {
    switch (name) {
      case "out" -> out = new File(value).getAbsoluteFile();
      case "bundles" -> bundles = new File(value).getAbsoluteFile();
      case "idle-millis" -> idleMillis = number(name, value, 1, Integer.MAX_VALUE);
      case "port" -> port = number(name, value, 1, MAX_PORT);
      case "stall-millis" -> stallMillis = number(name, value, 1, Integer.MAX_VALUE);
      case "inject" -> injections.add(value);
      case "run" -> run = new File(value);
      case "confirm-millis" -> confirmMillis = number(name, value, 1, Integer.MAX_VALUE);
      case "staged" -> staged = Boolean.parseBoolean(value);
      default ->
        throw new IllegalArgumentException("the agent has no option \"" + name
            + "\"; it has out, bundles, port, stall-millis and inject");
    }
  }

  private static int number(String name, String value, int least, int most) {
    try {
      int number = Integer.parseInt(value.strip());
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException notANumber) {
      // Explained below, like a number out of range.
    }
    throw new IllegalArgumentException("the agent's option " + name + " must be a number from "
        + least + " to " + most + ", not \"" + value + "\"");
  }
}
