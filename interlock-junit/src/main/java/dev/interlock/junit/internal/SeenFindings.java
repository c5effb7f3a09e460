package dev.interlock.junit.internal;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.junit.ExpectedFindings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The findings of one test, and those that it expects. */
final class SeenFindings implements ExpectedFindings {
  private static final int MAX_OF_A_KIND = 32;

  private final Map<List<Object>, Finding> distinct = new LinkedHashMap<>();
  private final Map<Kind, CountDownLatch> firstOfKind = new EnumMap<>(Kind.class);
  private final Set<List<Object>> reported = new HashSet<>();
  private final Set<Kind> expected = EnumSet.noneOf(Kind.class);

  synchronized void add(Finding finding) {
    if (ofKind(finding.kind()).size() < MAX_OF_A_KIND) {
      distinct.putIfAbsent(
          List.of(finding.kind(), finding.summary(), finding.locations()), finding);
    }
    first(finding.kind()).countDown();
  }

  @Override
  public synchronized void expect(Kind kind) {
    expected.add(kind);
  }

  @Override
  public Finding await(Kind kind, Duration timeout) throws InterruptedException {
    expect(kind);
    if (!first(kind).await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)) {
      throw new AssertionError(missing(kind) + " within " + timeout.toMillis() + " ms.");
    }
    return ofKind(kind).get(0);
  }

  @Override
  public synchronized List<Finding> all() {
    return List.copyOf(distinct.values());
  }

  /** Words each finding that was not expected, unless an earlier call has. */
  synchronized List<String> takeUnexpected() {
    List<String> unexpected = new ArrayList<>();
    distinct.forEach((key, finding) -> {
      if (!expected.contains(finding.kind()) && reported.add(key)) {
        unexpected.add(BriefFindings.text(finding));
      }
    });
    return unexpected;
  }

  /** Words each expectation that was not met. */
  synchronized List<String> unmet() {
    List<String> unmet = new ArrayList<>();
    for (Kind kind : expected) {
      if (ofKind(kind).isEmpty()) {
        unmet.add(missing(kind) + ".");
      }
    }
    return unmet;
  }

  private List<Finding> ofKind(Kind kind) {
    return all().stream().filter(finding -> finding.kind() == kind).toList();
  }

  private synchronized CountDownLatch first(Kind kind) {
    return firstOfKind.computeIfAbsent(kind, unused -> new CountDownLatch(1));
  }

  private static String missing(Kind kind) {
    return "Expected a finding of kind " + kind.id() + ", but there was none";
  }
}
