package dev.interlock.benchmarks.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.benchmarks.Sections;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Figure;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunnerTest {
  private static final Row GUARD =
      Row.of("`Mutex`, guard", nanos(10)).beside("the JDK", nanos(4)).target(Target.timesAtMost(2));
  private static final Row IDLE = Row.of("Idle, $1", nanos(7));
  private static final Section LOCKS = Section.of("locks", GUARD, IDLE);
  private static final String EMPTY_PAGE = Stream.of("machine", "locks", "durations")
      .map(name -> "Words on " + name + ".\n<!-- table " + name + " -->\n<!-- end -->\n")
      .collect(Collectors.joining());

  @Test
  void thePageHasEverySectionAndOnlyRowsThatAreDeclared() throws IOException {
    String page = Files.readString(Path.of("../docs/performance.md")).replace("\r\n", "\n");

    assertThat(new Results(Sections.ALL).mergeInto(page))
        .as("after benchmarks/run --list --write")
        .isEqualTo(page);
  }

  @Test
  void aPartThatIsMeasuredAgainLeavesTheOtherCellsAndTheWords() {
    Results first = new Results(List.of(LOCKS));
    first.table("locks").put(GUARD.heading(), 17, "old");
    first.table("locks").put(GUARD.heading(), 25, "kept");
    first.table("locks").put(IDLE.heading(), 25, "kept too");
    Results second = new Results(List.of(LOCKS));
    second.table("locks").put(GUARD.heading(), 17, "new");

    assertThat(second.mergeInto(first.mergeInto(EMPTY_PAGE))).contains("""
        Words on locks.
        <!-- table locks -->

        | Case | Beside | Target | JDK 17 | JDK 25 |
        |---|---|---|---|---|
        | `Mutex`, guard | the JDK | ≤ 2x | new | kept |
        | Idle, $1 |  |  |  | kept too |

        <!-- end -->
        Words on durations.
        """);
  }

  @Test
  void aVerdictDoesNotOutliveItsTarget() {
    Results results = new Results(List.of(LOCKS));
    results.table("locks").put(GUARD.heading(), 17, "met");
    Section stricter = Section.of("locks", GUARD.target(Target.timesAtMost(1)));

    assertThat(new Results(List.of(stricter)).mergeInto(results.mergeInto(EMPTY_PAGE)))
        .doesNotContain("met");
  }

  @Test
  void aPageWithNoPlaceForATableIsRefused() {
    assertThatThrownBy(() -> new Results(List.of(Section.of("points"))).mergeInto(EMPTY_PAGE))
        .hasMessageContaining("<!-- table points -->");
  }

  @Test
  void eachKindOfTargetCanBeMetAndMissed() {
    Row times = Row.of("case", nanos(10)).beside("peer", nanos(40));
    Row rates =
        Row.of("case", figure(1000, Unit.PER_SECOND)).beside("peer", figure(10, Unit.PER_SECOND));

    assertThat(cell(GUARD)).isEqualTo("10.0 ns / 4.00 ns = 2.50x, **missed**");
    assertThat(cell(GUARD.target(Target.timesAtMost(2.5)))).endsWith(", met");
    assertThat(cell(times.target(Target.timesFaster(4)))).endsWith("= 4.0x faster, met");
    assertThat(cell(times.target(Target.timesFaster(4.01)))).endsWith(Row.MISSED);
    assertThat(cell(rates.target(Target.timesFaster(100))))
        .isEqualTo("1,000/s / 10.0/s = 100.0x faster, met");
    assertThat(cell(rates.target(Target.timesFaster(101)))).endsWith(Row.MISSED);
    assertThat(cell(GUARD.target(Target.moreAtMost(6)))).endsWith("= +6.00 ns, met");
    assertThat(cell(GUARD.target(Target.moreAtMost(5)))).endsWith(Row.MISSED);
    assertThat(cell(IDLE.target(Target.atMost(7)))).isEqualTo("7.00 ns, met");
    assertThat(cell(IDLE.target(Target.atMost(6)))).endsWith(Row.MISSED);
    assertThat(cell(IDLE.target(Target.atLeast(7)))).endsWith(", met");
    assertThat(cell(IDLE.target(Target.atLeast(8)))).endsWith(Row.MISSED);
  }

  @Test
  void aSharedExperimentRunsOnceAndOneThatFailsLeavesNoFigure() {
    AtomicInteger runs = new AtomicInteger();
    Experiment shared = () -> Map.of("runs", (double) runs.incrementAndGet());
    List<Row> rows = List.of(
        Row.of("first", shared.figure("runs", Unit.COUNT)),
        Row.of("broken", shared.figure("absent", Unit.COUNT)),
        Row.of("second", shared.figure("runs", Unit.COUNT)));
    Table table = new Results(List.of(Section.of("rows", rows))).table("rows");

    assertThat(new Measurer().measure(rows, table, 17)).isFalse();
    assertThat(table.markdown()).endsWith("|---|---|\n| first | 1 |\n| second | 1 |\n");
  }

  @Test
  void aFilterChoosesSectionsOrRows() {
    assertThat(new Filter(List.of(), false).rowsOf(LOCKS)).hasSize(2);
    assertThat(new Filter(List.of(), false).rowsOf(LOCKS.onRequest())).isEmpty();
    assertThat(new Filter(List.of(), true).rowsOf(LOCKS.onRequest())).hasSize(2);
    assertThat(new Filter(List.of("locks"), false).rowsOf(LOCKS.onRequest())).hasSize(2);
    assertThat(new Filter(List.of("locks/mutex, guard"), false).rowsOf(LOCKS))
        .containsExactly(GUARD);
    assertThat(new Filter(List.of("locks/idle", "lock", "locks/none"), false)
            .unmatched(List.of(LOCKS)))
        .containsExactly("lock", "locks/none");
  }

  private static String cell(Row row) {
    return row.cell(figure -> Double.parseDouble(figure.name()));
  }

  private static Figure nanos(double value) {
    return figure(value, Unit.NANOSECONDS);
  }

  /** A figure whose name is its value. */
  private static Figure figure(double value, Unit unit) {
    return new Figure(Map::of, String.valueOf(value), unit, null);
  }
}
