package dev.interlock.diagnosis.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.interlock.diagnosis.report.internal.FrameRun;
import dev.interlock.diagnosis.report.internal.OrderDrawing;
import dev.interlock.finding.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportHtmlTest {
  @Test
  void namesStayTextInEveryPart(@TempDir Path directory) throws Exception {
    String name = "</div></title></script>\"'><img id=x src=y>&amp;";
    Map<String, Object> page = Chromium.evaluate(Samples.everything(name), directory, """
        await type("");
        return { images: all("img").length, fetched: performance.getEntriesByType("resource").length,
          cause: texts(".cause"), thread: texts("h3")[0], group: texts(".group .name")[1],
          frame: texts(".group pre span")[1], lock: texts("#locks tbody th"),
          drawn: texts(".finding .box title"), arrows: texts(".finding .arrow text"),
          red: all("#order .arrow.cycle").length };
        """);
    assertThat(page)
        .containsEntry("images", 0)
        .containsEntry("fetched", 0)
        .containsEntry("cause", List.of("summary " + name))
        .containsEntry("thread", name)
        .containsEntry("group", name)
        .containsEntry("frame", new Location(name, name, name, 1).toString())
        .containsEntry("lock", List.of("a" + name))
        .containsEntry("drawn", List.of(name, "b" + name, "other", "a" + name))
        .containsEntry("arrows", List.of("wants", "held by", "wants", "held by"))
        .containsEntry("red", 2);
  }

  @Test
  void searchCoversGroupsThatAreNotDrawnAndFramesThatAreFolded(@TempDir Path directory)
      throws Exception {
    Report.Builder report = Report.builder("many");
    for (int i = 0; i < 300; i++) {
      report.thread("worker-" + i, "WAITING", stack("app.Job" + i, "java.A", "java.Deep" + i));
    }
    report.thread("twin", "WAITING", stack("app.Job0", "java.A", "java.Deep0"));
    Map<String, Object> page = Chromium.evaluate(report.build(), directory, """
        const seen = { first: all(".group").length, total: texts("#matches")[0] };
        all("#more")[0].click();
        seen.second = all(".group").length;
        await type("DEEP299.");
        seen.byFrame = texts(".group .name");
        seen.marked = texts(".stack details[open] mark");
        await type("twin");
        seen.byName = texts("#matches")[0];
        seen.folded = texts(".stack details:not([open]) summary");
        return seen;
        """);
    assertThat(page)
        .containsEntry("first", 50)
        .containsEntry("total", "301 threads in 300 groups")
        .containsEntry("second", 100)
        .containsEntry("byFrame", List.of("worker-299"))
        .containsEntry("marked", List.of("java.Deep299.run(Unknown Source)"))
        .containsEntry("byName", "1 thread in 1 group")
        .containsEntry("folded", List.of("2 library frames"));
  }

  @Test
  void foldingKeepsWhatTheThreadDoesAndTheCallThatLedThere() {
    List<Location> stack =
        stack("jdk.Park", "java.A", "java.B", "java.Lock", "app.Cart", "io.netty.C", "java.D");
    assertThat(FrameRun.of(stack).stream().filter(run -> !run.folded()))
        .flatMap(FrameRun::frames)
        .isEqualTo(stack("jdk.Park", "java.Lock", "app.Cart"));
    assertThat(FrameRun.of(stack)).flatMap(FrameRun::frames).isEqualTo(stack);
  }

  @Test
  void aHangInsideALibraryIsNotFoldedAway() {
    List<Location> stack = stack("org.apache.A", "org.apache.B", "org.apache.C", "java.Thread");
    assertThat(FrameRun.of(stack)).noneMatch(FrameRun::folded);
  }

  @Test
  void theLockTableIsWorstFirst() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ReportHtml.write(
        Report.builder("a")
            .lock(new LockRow("calm", "A.a", "exclusive", 9, 0, 0, 8, 1))
            .lock(new LockRow("hot", "A.b", "exclusive", 1, 0.0025, 0.005, 1, 1))
            .build(),
        out);
    assertThat(out.toString(UTF_8)).containsSubsequence("<th>hot", "2.5 ms", "≤ 5 ms", "<th>calm");
  }

  @Test
  void aLargeOrderGraphStillShowsItsCycle() {
    List<OrderEdge> edges = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      edges.add(new OrderEdge("lock-" + i, "lock-" + (i + 1), null));
    }
    edges.add(new OrderEdge("lock-4001", "lock-4000", null));
    OrderDrawing graph = new OrderDrawing(edges);
    assertThat(graph.isPartial()).isTrue();
    assertThat(graph.drawing().boxes()).hasSizeLessThan(50);
    assertThat(graph.drawing().arrows())
        .filteredOn(arrow -> arrow.style().equals("cycle"))
        .hasSize(2);
  }

  @Test
  void aFailedWriteIsAnIoException() {
    OutputStream full = new OutputStream() {
      @Override
      public void write(int data) throws IOException {
        throw new IOException("No space left");
      }
    };
    assertThatIOException()
        .isThrownBy(() -> ReportHtml.write(Samples.everything("x".repeat(5000)), full))
        .withMessageContaining("No space left");
  }

  private static List<Location> stack(String... classes) {
    return Arrays.stream(classes)
        .map(name -> new Location(name, "run", null, 0))
        .toList();
  }
}
