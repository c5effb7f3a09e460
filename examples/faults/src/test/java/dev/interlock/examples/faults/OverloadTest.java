package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.await;
import static dev.interlock.examples.faults.Node.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.examples.Parts;
import dev.interlock.junit.InterlockTest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

class OverloadTest {
  @InterlockTest
  void fullPoolRefusesSearchesWhileTimestampsGoOn() throws Exception {
    try (Node node = new Node(Parts.STANDARD)) {
      await(node.service().lead(1));
      try (SlowEngine slow = new SlowEngine(node)) {
        List<CompletableFuture<HttpResponse<String>>> searches = Stream.generate(
                () -> node.send("GET", "/notes?tenant=a&like=slow"))
            .limit(270)
            .toList();

        Object first =
            await(CompletableFuture.anyOf(searches.toArray(CompletableFuture<?>[]::new)));
        assertThat(((HttpResponse<?>) first).statusCode()).isEqualTo(503);
        ok(node.send("GET", "/timestamp"));
        ok(node.send("GET", "/high-water"));

        slow.finish();
        for (CompletableFuture<HttpResponse<String>> search : searches) {
          assertThat(await(search).statusCode()).isIn(200, 503);
        }
      }
    }
  }
}
