package dev.interlock.diagnosis.internal.dump;

import static dev.interlock.diagnosis.Scene.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DumpSeriesTest {
  private static final String WAITER = """
      "%s" #%d prio=5 tid=0x0%2$d nid=0x1 in Object.wait()
         java.lang.Thread.State: %s (on object monitor)
      \tat java.lang.Object.wait(Native Method)
      \tat shop.Inbox.next(Inbox.java:5)
      \t- locked <0x30> (a shop.Inbox)
      """;

  private static Optional<Diagnosis> read(String text) {
    try {
      return DumpSeries.explain(new StringReader(text));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Diagnosis explain(String text) {
    return read(text).orElseThrow();
  }

  private static String eachLine(String text, UnaryOperator<String> change) {
    return text.lines().map(change).collect(Collectors.joining("\n", "", "\n"));
  }

  private static String cell(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  private static String dockerRecord(String part) {
    return json(Map.of("log", part, "stream", "stdout"));
  }

  private static String json(Object value) {
    try {
      return JSON.std.asString(value);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void assertTheDeadlock(String form, String text) {
    Diagnosis diagnosis = explain(text);
    assertThat(diagnosis.snapshot().threadCount()).as(form).isEqualTo(3);
    assertThat(diagnosis.findings())
        .as(form)
        .extracting(Finding::kind)
        .containsExactly(Kind.DEADLOCK);
    Finding finding = diagnosis.findings().get(0);
    assertThat(names(finding)).as(form).containsExactly("pay", "refund");
    assertThat(finding.bystanders()).as(form).containsExactly("report");
    assertThat(finding.locations())
        .as(form)
        .startsWith(
            new Location("shop.Cart", "pay", "Cart.java", 10),
            new Location("shop.Cart", "refund", "Cart.java", 20));
  }

  @ParameterizedTest
  @EnumSource
  void everyFormatReadsTheSameHoweverItWasSaved(Samples sample) {
    String text = sample.text;
    Map.of(
            "clean",
            text,
            "CRLF with a byte-order mark",
            "\uFEFF" + text.replace("\n", "\r\n"),
            "title and double spacing",
            "Tuesday's \"hang\"\n\n" + text.replace("\n", " \n\n"),
            "spaces for tabs",
            text.replace("\t", "    "),
            "journald",
            eachLine(text.replace("\n\n", "\n"), line -> "Jan 02 10:00:00 web java[42]: " + line),
            "syslog",
            eachLine(text, line -> "Jan  2 10:00:00 web java: " + line.replace("\t", "#011")),
            "compose",
            eachLine(text, line -> "\u001b[36mshop-1  |\u001b[0m 2025-01-02T10:00:00.1Z " + line),
            "Docker's file",
            eachLine(text, line -> dockerRecord(line + "\n")),
            "twice",
            text + text,
            "twice in a log",
            "INFO started\n" + text + "\nWARN {\"threadName\":\"x\"}\n" + text + "\nINFO stopped\n")
        .forEach(DumpSeriesTest::assertTheDeadlock);
  }

  @ParameterizedTest
  @EnumSource
  void aDumpFromAWebPageReadsTheSame(Samples sample) {
    String angles = sample.text.replace("<", "&lt;").replace(">", "&gt;");
    String all = angles.replace("\"", "&quot;");
    Map.of(
            "angle brackets",
            angles,
            "quotes too",
            all,
            "numbered",
            angles.replace("\"", "&#34;"),
            "a page",
            "<html><body><pre class=\"dump\">" + all.strip() + "</pre></body></html>",
            "breaks",
            all.replace("\n", "<br/>").replace(" ", "&nbsp;"),
            "copied from one",
            sample.text.replace(' ', '\u00a0'))
        .forEach(DumpSeriesTest::assertTheDeadlock);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSTACK", "JCMD_JSON", "ACTUATOR_JSON"})
  void markupInANameIsPartOfIt(Samples sample) {
    String name = "<b>a&amp;b</b>";
    assertThat(names(
            explain(sample.text.replace("\"pay\"", '"' + name + '"')).findings().get(0)))
        .containsExactly(name, "refund");
  }

  @ParameterizedTest
  @EnumSource
  void theGapsBetweenWordsDoNotMatter(Samples sample) {
    for (String gap : List.of("  ", "\t", " \t", "\u00a0\u00a0", "\u202f", "\u2007")) {
      assertTheDeadlock("a gap of " + gap.chars().boxed().toList(), sample.text.replace(" ", gap));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JSTACK_WITHOUT_OWNERS", "THREAD_INFO", "ACTUATOR_TEXT", "JCMD_PLAIN"})
  void aNameKeepsItsOwnGaps(Samples sample) {
    String name = "pay  the bill";
    String text = sample.text.replace("\"pay\"", '"' + name + '"');
    for (String gap : List.of(" ", "  ", "\t")) {
      assertThat(names(explain(text.replace(" ", gap)).findings().get(0)))
          .containsExactly(name, "refund");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JCMD_JSON", "ACTUATOR_JSON", "ACTUATOR_BARE_ARRAY"})
  void spacesInTheStringsOfJsonMayHaveBecomeTabs(Samples sample) {
    String text = sample.text.replace("\"pay\"", "\"pay the\\tbill\"").replace(' ', '\t');

    assertThat(names(explain(text).findings().get(0))).containsExactly("pay the\tbill", "refund");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSTACK", "JSTACK_WITHOUT_OWNERS", "THREAD_INFO", "ACTUATOR_TEXT"})
  void spacesInTheRecordsOfALogMayHaveBecomeTabs(Samples sample) {
    Map.of(
            "Docker's file",
            eachLine(sample.text, line -> dockerRecord(line + "\n")),
            "one message",
            "INFO dump: " + json(sample.text))
        .forEach((form, text) -> assertTheDeadlock(form, text.replace(' ', '\t')));
  }

  @ParameterizedTest
  @EnumSource
  void aDumpInCsvReadsTheSame(Samples sample) {
    String text = sample.text;
    Map.of(
            "every line quoted",
            "\uFEFF" + eachLine(text, DumpSeriesTest::cell).replace("\n", "\r\n"),
            "quoted where needed",
            eachLine(text, line -> line.contains("\"") || line.contains(",") ? cell(line) : line),
            "one cell",
            cell(text),
            "one cell of a row",
            "time,message,host\n10:00," + cell(text) + ",web\n",
            "then a clean one",
            cell(text) + "\n" + text)
        .forEach(DumpSeriesTest::assertTheDeadlock);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JCMD_JSON")
  void aColumnOfAnExportedLogReadsTheSame(Samples sample) {
    for (String separator : List.of(",", ";", "\t")) {
      assertTheDeadlock(
          separator,
          eachLine(sample.text, line -> String.join(separator, "10:00", cell(line), cell("web"))));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "say \"hi\"", "a\",\"b"})
  void quotesInANameAreNoCsv(String name) {
    String text = Samples.JSTACK.text.replace("\"pay\"", '"' + name + '"');
    for (String saved : List.of(text, cell(text))) {
      assertThat(explain(saved).snapshot().threads().get(0).name())
          .isEqualTo(name.isEmpty() ? "#21" : name);
    }
  }

  @Test
  void aDeadlockThatTheJvmSawIsNeverLostSilently() {
    // As an HTML sanitiser leaves it.
    String stripped = Samples.JSTACK_WITHOUT_OWNERS.text.replaceAll("<0x\\w+>", "");
    assertThatThrownBy(() -> read(stripped)).hasMessageContaining("missing or altered");
  }

  @Test
  void theFramesThatTheJvmGeneratesAreLeftOut() {
    String dump = WAITER.formatted("one", 1, "WAITING") + """
        \tat java.lang.invoke.LambdaForm$DMH/0x0001.invokeStatic(java.base@17/LambdaForm$DMH)
        \tat java.lang.invoke.Invokers$Holder.linkToTargetMethod(java.base@17/Invokers$Holder)
        \tat shop.Inbox.lambda$start$0(Inbox.java:9)
        \tat shop.Inbox$$Lambda$1/0x0002.run(Unknown Source)
        """;
    assertThat(explain(dump).snapshot().threads().get(0).stack())
        .extracting(Location::method)
        .containsExactly("wait", "next", "lambda$start$0");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSTACK", "JSTACK_WITHOUT_OWNERS", "THREAD_INFO", "ACTUATOR_TEXT"})
  void aDumpInTheStringsOfAStructuredLogReadsTheSame(Samples sample) {
    String text = sample.text;
    Map.of(
            "one message",
            "INFO dump: " + json(text),
            "logfmt",
            eachLine(text, line -> "level=info msg=" + json(line)),
            "any field",
            eachLine(text, line -> json(Map.of("textPayload", line))),
            "a quoted prefix",
            eachLine(text, line -> "pod=\"a\" " + line),
            "curly quotes",
            text.replaceAll("\"(.*?)\"", "“$1”"))
        .forEach(DumpSeriesTest::assertTheDeadlock);
  }

  @ParameterizedTest
  @EnumSource
  void coloursDoNoHarm(Samples sample) {
    assertTheDeadlock(
        "coloured", eachLine(sample.text, line -> "\u001b[1;31m" + line + "\u001b[0m"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void namesSurviveTheEncodingsThatShellsWrite(String encoding) throws IOException {
    byte[] file =
        ("\uFEFF" + Samples.THREAD_INFO.text.replace("\"pay\"", "\"支払い\"")).getBytes(encoding);

    Diagnosis diagnosis = DumpSeries.explain(new ByteArrayInputStream(file)).orElseThrow();

    assertThat(names(diagnosis.findings().get(0))).containsExactly("支払い", "refund");
  }

  @Test
  void aJsonLineMayBeLongerThanAnyBuffer() {
    String padded =
        Samples.ACTUATOR_JSON.text.replace("{\"a\":1}", "[" + "1,".repeat(400_000) + "1]");
    assertTheDeadlock("long", padded);
    assertTheDeadlock(
        "cut by Docker",
        dockerRecord(padded.substring(0, 99)) + "\n" + dockerRecord(padded.substring(99, 700_000))
            + "\n" + dockerRecord(padded.substring(700_000, 1_500_000)) + "\n"
            + dockerRecord(padded.substring(1_500_000) + "\n"));
  }

  @ParameterizedTest
  @EnumSource(names = {"JSTACK", "JCMD_JSON", "ACTUATOR_JSON"})
  void aTruncatedDumpKeepsWhatItHasAndSaysSo(Samples sample) {
    Diagnosis diagnosis = explain(sample.text.substring(0, sample.text.indexOf("report") + 3));

    assertThat(names(diagnosis.findings().get(0))).containsExactly("pay", "refund");
    assertThat(diagnosis.notes()).anyMatch(note -> note.contains("cut short"));
  }

  @Test
  void theDeadlockSectionAloneIsEnough() {
    String text = Samples.JSTACK_WITHOUT_OWNERS.text + """
        "refund":
        \tat jdk.internal.misc.Unsafe.park(Native Method)
        \t- parking to wait for  <0x00000000c0000020> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
        \tat java.util.concurrent.locks.LockSupport.park(LockSupport.java:211)
        """;

    assertThat(
            names(explain(text.substring(text.indexOf("Found one"))).findings().get(0)))
        .containsExactly("pay", "refund");
  }

  @Test
  void aTimedCycleIsANoteEvenIfTheJvmCallsItADeadlock() {
    Diagnosis diagnosis =
        explain(Samples.JSTACK_WITHOUT_OWNERS.text.replace("WAITING", "TIMED_WAITING"));

    assertThat(diagnosis.findings()).isEmpty();
    assertThat(diagnosis.notes()).anyMatch(note -> note.contains("time-out will break"));
  }

  @Test
  void aMonitorThatWaitHasReleasedHasNoOwner() {
    Diagnosis diagnosis =
        explain(WAITER.formatted("woken", 1, "BLOCKED") + WAITER.formatted("asleep", 2, "WAITING"));

    assertThat(diagnosis.findings()).isEmpty();
    assertThat(diagnosis.snapshot().threads())
        .hasSize(2)
        .allMatch(thread -> thread.holds().isEmpty());
  }

  @Test
  void anExceptionInTheLogIsNoPartOfAStack() {
    String log = WAITER.formatted("one", 1, "WAITING")
        + "java.io.IOException: reset\n\tat shop.Net.read(Net.java:1)\n";

    assertThat(explain(log).snapshot().threads().get(0).stack()).hasSize(2);
  }

  @Test
  void aFormatWithoutLocksSaysSo() {
    Diagnosis diagnosis = explain("#21 \"pay\" virtual\n      app//shop.Cart.pay(Cart.java:10)\n");

    assertThat(diagnosis.snapshot().threads().get(0).stack())
        .containsExactly(new Location("shop.Cart", "pay", "Cart.java", 10));
    assertThat(diagnosis.notes()).anyMatch(note -> note.contains("names no locks"));
    assertThat(explain(Samples.JCMD_PLAIN.text).notes()).isEmpty();
  }

  @Test
  void aSeriesShowsWhatNeverMoved() {
    String still = WAITER.formatted("still", 1, "WAITING");
    String busy = WAITER.formatted("busy", 2, "WAITING");

    assertThat(explain(still + busy + still + busy.replace(":5", ":6") + still + busy)
            .notes())
        .containsExactly(
            "Never moved in 3 dumps: \"still\", WAITING at shop.Inbox.next(Inbox.java:5).");
  }

  @Test
  void aLaterDumpRefutesACycleOnlyIfItsDumpWasNotAtomic() {
    String restarted = "Full thread dump\n" + WAITER.formatted("pay", 21, "WAITING");

    assertThat(explain(Samples.JSTACK.text + restarted).findings()).hasSize(1);
    assertThat(explain(Samples.JCMD_JSON.text + restarted).findings()).isEmpty();
  }

  @Test
  void aWorkerAbandonsALockOnlyIfItIsAsleep() {
    String dump = """
        "worker" #1 prio=5 tid=0x01 nid=0x1 runnable
           java.lang.Thread.State: %s
        \tat java.util.concurrent.ThreadPoolExecutor.getTask(ThreadPoolExecutor.java:1062)
           Locked ownable synchronizers:
        \t- <0x20> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
        "victim" #2 prio=5 tid=0x02 nid=0x2 waiting on condition
           java.lang.Thread.State: WAITING (parking)
        \tat jdk.internal.misc.Unsafe.park(Native Method)
        \t- parking to wait for  <0x20> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
        """;

    assertThat(explain(dump.formatted("RUNNABLE")).findings()).isEmpty();
    assertThat(explain(dump.formatted("WAITING")).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.ABANDONED_LOCK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Full thread dump OpenJDK\n",
        "java.lang.IllegalStateException\n\tat shop.Cart.pay(Cart.java:10)\n",
        "{\"threads\":[{\"name\":\"a forum's\"}]}",
        "INFO user \"ada\" id=7 logged in\n",
        "{\"threadName\":\"main\",\"threadId\":1,\"message\":\"started\"}\n",
        "commit #12 \"Fix it\"\n"
      })
  void otherTextIsNoDump(String text) {
    assertThat(read(text)).isEmpty();
  }
}
