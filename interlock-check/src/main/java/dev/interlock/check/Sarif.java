package dev.interlock.check;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.diagnosis.internal.baseline.Fingerprint;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A report as SARIF 2.1.0, for code-scanning services and IDEs. */
public final class Sarif {
  /** The file's name beside the other files of a report. */
  public static final String FILE = "findings.sarif";

  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Sources sources;

  private Sarif(Sources sources) {
    this.sources = sources;
  }

  /** Writes the findings of a check as results, and what it did not cover as notifications. */
  public static void write(Report report, Sources sources, Path file) throws IOException {
    Sarif sarif = new Sarif(sources);
    List<Object> rules = report.findings().stream()
        .map(Finding::kind)
        .distinct()
        .map(Sarif::rule)
        .toList();
    Object invocation = object(
        "executionSuccessful",
        true,
        "toolExecutionNotifications",
        report.notCovered().stream()
            .map(gap -> object("level", "warning", "message", text(gap)))
            .toList());
    Object run = object(
        "tool", object("driver", object("name", "Interlock", "rules", rules)),
        "invocations", List.of(invocation),
        "results", report.findings().stream().map(sarif::result).toList());
    Files.write(
        file,
        JSON.std
            .with(JSON.Feature.PRETTY_PRINT_OUTPUT)
            .asBytes(object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run))));
  }

  private static Object rule(Kind kind) {
    String description = switch (kind) {
      case DEADLOCK -> "Locks or class initialisers can wait for each other in a cycle.";
      case ORDER_VIOLATION -> "Locks are taken against their order, or in both orders.";
      case REENTRY -> "A lock is taken again, or upgraded, by its holder.";
      case HELD_ACROSS_ASYNC -> "A lock is held across an asynchronous step.";
      case BLOCKED_LOOP -> "An event loop can block.";
      case GUARD_SCOPE -> "A guard is not closed, or it or its value outlives its block.";
      case FOREIGN_LOCK -> "A JDK lock is used among Interlock's.";
      case POINT_NAME -> "A point's name is malformed, repeated or unknown.";
      default -> kind.id();
    };
    return object("id", kind.id(), "shortDescription", text(description));
  }

  private Object result(Finding finding) {
    List<List<Location>> stacks = finding.threads().isEmpty()
        ? List.of(finding.locations())
        : finding.threads().stream()
            .map(Participant::stack)
            .filter(stack -> !stack.isEmpty())
            .toList();
    return object(
        "ruleId", finding.kind().id(),
        "level", "error",
        "message", text(finding.summary() + " Fix: " + finding.advice()),
        "locations", List.of(location(sources.primary(finding))),
        "codeFlows",
            List.of(object("threadFlows", stacks.stream().map(this::flow).toList())),
        "partialFingerprints", object("interlock/v1", Fingerprint.of(finding)));
  }

  private Object flow(List<Location> stack) {
    List<Object> steps = new ArrayList<>();
    stack.forEach(frame -> steps.add(object("location", location(frame))));
    Collections.reverse(steps);
    return object("locations", steps);
  }

  private Object location(Location place) {
    String uri = URLEncoder.encode(sources.relativePath(place), StandardCharsets.UTF_8)
        .replace("%2F", "/")
        .replace("+", "%20");
    Map<Object, Object> physical = object("artifactLocation", object("uri", uri));
    if (place.line() > 0) {
      physical.put("region", object("startLine", place.line()));
    }
    Object method =
        object("fullyQualifiedName", place.className() + "." + place.method(), "kind", "function");
    return object("physicalLocation", physical, "logicalLocations", List.of(method));
  }

  /** In a SARIF message, braces mark arguments and brackets mark links. */
  private static Object text(String message) {
    return object(
        "text",
        message.replace("{", "{{").replace("}", "}}").replace("[", "\\[").replace("]", "\\]"));
  }

  private static Map<Object, Object> object(Object... namesAndValues) {
    Map<Object, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }
}
