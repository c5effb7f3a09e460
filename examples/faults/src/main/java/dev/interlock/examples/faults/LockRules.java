package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.await;
import static dev.interlock.examples.faults.Node.ok;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Each scenario sends ordinary requests. The locks report a broken rule before anything hangs. */
final class LockRules {
  private LockRules() {}

  static void helperUsesTheConnectionOfItsCaller(Node node) throws Exception {
    await(node.service().lead(1));
    String parent = ok(node.send("POST", "/notes?tenant=a&text=question"));
    long before = Findings.count(Kind.REENTRY);
    CompletableFuture<HttpResponse<String>> reply =
        node.send("POST", "/notes?tenant=a&text=answer&parent=" + parent);
    await(reply);
    requireNoMore(Kind.REENTRY, before);
    ok(reply);
  }

  static void handlerTakesControlBeforeEngine(Node node) throws Exception {
    await(node.service().lead(1));
    long before = Findings.count(Kind.ORDER_VIOLATION);
    CompletableFuture<HttpResponse<String>> added = node.send("POST", "/notes?tenant=a&text=hello");
    await(added);
    requireNoMore(Kind.ORDER_VIOLATION, before);
    ok(added);
  }

  static void slowEngineLeavesTheLoopFree(Node node) throws Exception {
    await(node.service().lead(1));
    long before = Findings.count(Kind.BLOCKED_LOOP);
    try (SlowEngine slow = new SlowEngine(node)) {
      requireNoMore(Kind.BLOCKED_LOOP, before);
      ok(node.send("GET", "/timestamp"));
      slow.finish();
    }
  }

  /** Under {@code @InterlockTest} any finding fails the test. The demo has to ask. */
  private static void requireNoMore(Kind kind, long before) {
    if (Findings.count(kind) > before) {
      List<Finding> found =
          Findings.recent().stream().filter(finding -> finding.kind() == kind).toList();
      throw new Caught(found.get(found.size() - 1).summary());
    }
  }
}
