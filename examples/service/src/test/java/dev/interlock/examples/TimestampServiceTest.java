package dev.interlock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.interlock.examples.store.Database;
import dev.interlock.junit.InterlockTest;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The service as a client sees it. These tests arm no point, so they also pass once it is stripped.
 */
@InterlockTest
class TimestampServiceTest {
  private static final Pattern ANSWER =
      Pattern.compile("HTTP/1.1 (\\d+).*?\r\n\r\n(.*?)\n(?=HTTP/1.1|$)", Pattern.DOTALL);

  private Path file;
  private TimestampService service;

  @BeforeEach
  void start(@TempDir Path directory) throws Exception {
    file = directory.resolve("time stamps?#%.db");
    open();
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void timestampsRiseWithNoGap() throws Exception {
    assertThat(ask("GET /timestamp", "GET /timestamp?count=10", "GET /timestamp"))
        .containsExactly("200 1", "200 2", "200 12");
  }

  @Test
  void clientsShareNoTimestampWhileTheCeilingIsRaised() throws Exception {
    String[] requests =
        Collections.nCopies(100, "GET /timestamp?count=10000").toArray(String[]::new);
    Callable<List<String>> client = () -> ask(requests);
    ExecutorService clients = Executors.newCachedThreadPool();
    List<String> answers = new ArrayList<>();
    try {
      for (Future<List<String>> done : clients.invokeAll(Collections.nCopies(5, client))) {
        answers.addAll(done.get());
      }
    } finally {
      clients.shutdown();
    }

    assertThat(answers)
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 500)
            .mapToObj(batch -> "200 " + (batch * 10_000 + 1))
            .toList());
    assertThat(ask("GET /high-water")).containsExactly("200 5000000");
  }

  @Test
  void longPipelineIsAnsweredInOrder() throws Exception {
    List<String> requests = new ArrayList<>(List.of("GET /high-water"));
    requests.addAll(Collections.nCopies(1500, "GET /timestamp"));

    List<String> answers = ask(requests.toArray(String[]::new));

    assertThat(answers).hasSize(1501).startsWith("200 1000000", "200 1").endsWith("200 1500");
  }

  @Test
  void nodeThatLosesTheLeadStopsServingAndLaterResumesAboveTheMark() throws Exception {
    service.driver().revoke(2);
    assertThat(ask("POST /high-water?at_least=7000000", "GET /timestamp"))
        .containsExactly("200 7000000", "503 this node is not serving");

    service.lead(3).toCompletableFuture().get(20, SECONDS);
    assertThat(ask("GET /timestamp")).containsExactly("200 7000001");
  }

  @Test
  void hostRunsAgainAfterAStopAndAStopWithNothingRunning() throws Exception {
    service.host().stop().toCompletableFuture().get(20, SECONDS);
    service.host().stop().toCompletableFuture().get(20, SECONDS);
    service.host().start();

    assertThat(ask("GET /high-water")).containsExactly("200 1000000");
  }

  @Test
  void searchGivesTheTenantsNearestNoteWithItsAncestorsAfterARestartToo() throws Exception {
    ask(
        "POST /notes?tenant=a&text=red+apple",
        "POST /notes?tenant=b&text=green+pear",
        "GET /notes?tenant=a&like=green+pear");
    ask("POST /notes?tenant=a&text=green+pear+%C3%A9&parent=1");
    assertThat(ask(
            "GET /notes?tenant=a&like=green+pear", "GET /notes?tenant=c&like=x", "GET /sessions"))
        .containsExactly("200 3 green pear é\n1 red apple", "200 ", "200 {a=3, b=2}");

    restart();
    assertThat(ask("GET /notes?tenant=a&like=green+pear"))
        .containsExactly("200 3 green pear é\n1 red apple");
  }

  @Test
  void quotaIsKeptAndNeverBelowWhatATenantHas() throws Exception {
    String add = "POST /notes?tenant=a&text=x";
    assertThat(ask(add, add, "POST /quota?notes=1", "POST /quota?notes=2"))
        .endsWith("409 a tenant has more than 1 notes already", "200 2");

    restart();
    assertThat(ask(add)).containsExactly("409 the tenant has reached its quota of 2 notes");
  }

  @Test
  void parentMustBeTheTenantsOwn() throws Exception {
    assertThat(ask("POST /notes?tenant=a&text=x", "POST /notes?tenant=b&text=y&parent=1"))
        .endsWith("409 the tenant has no note 1");
  }

  @ParameterizedTest
  @CsvSource({
    "GET /nothing, 404 use GET /timestamp",
    "DELETE /timestamp, 404 use GET /timestamp",
    "GET /timestamp?count=0, 400 count must be a whole number from 1 to 10000",
    "GET /timestamp?count=99999999999999999999, 400 count must be a whole number",
    "GET /timestamp?count=1&count=2, 400 count must be given once",
    "GET /timestamp?cuont=5, 400 unknown parameter",
    "GET /timestamp?count=%zz, 400 the URL has a malformed escape",
    "POST /high-water?at_least=900000000000000000, 400 at_least must be",
    "POST /notes?tenant=a, 400 text must be given once",
    "POST /notes?tenant=a&text=two%0Alines, 400 text must be 1 to 1000 printable"
  })
  void badRequestIsExplainedAndCostsNoTimestamp(String request, String explanation)
      throws Exception {
    List<String> answers = ask(request, "GET /timestamp");

    assertThat(answers.get(0)).startsWith(explanation);
    assertThat(answers.get(1)).isEqualTo("200 1");
  }

  @Test
  void malformedRequestEndsItsConnection() throws Exception {
    assertThat(exchange("hello there friend\r\n\r\n"))
        .containsExactly("400 the request is malformed or too long");
  }

  @Test
  void webPageIsRefused() throws Exception {
    assertThat(exchange("POST /quota?notes=1 HTTP/1.0\r\nOrigin: null\r\n\r\n"))
        .containsExactly("403 web pages may not call this service");
  }

  @Test
  void secondServiceOnTheSameFileIsRefused() throws Exception {
    restart();

    assertThatIOException().isThrownBy(() -> Database.open(file)).withMessageContaining("locked");
  }

  @Test
  void fileThatIsNoDatabaseIsRefusedAndKept() throws Exception {
    Path text = Files.writeString(file.resolveSibling("letter.txt"), "Dear reader");

    assertThatIOException()
        .isThrownBy(() -> Database.open(text))
        .withMessageContaining("letter.txt");
    assertThat(text).hasContent("Dear reader");
  }

  @Test
  void portInUseIsNamed() {
    int port = service.uri().getPort();

    assertThatIOException()
        .isThrownBy(() -> new TimestampService(port, Database.inMemory(), Parts.STANDARD))
        .withMessageContaining("cannot listen on port " + port);
  }

  private void open() throws Exception {
    service = new TimestampService(0, Database.open(file), Parts.STANDARD);
    service.lead(1).toCompletableFuture().get(20, SECONDS);
    assertThat(file).exists();
  }

  private void restart() throws Exception {
    service.close();
    open();
  }

  /** Sends the requests at once on one connection, and returns each status with its body. */
  private List<String> ask(String... requests) throws IOException {
    return exchange(
        String.join(" HTTP/1.1\r\n\r\n", requests) + " HTTP/1.1\r\nConnection: close\r\n\r\n");
  }

  private List<String> exchange(String bytes) throws IOException {
    try (Socket socket = new Socket(service.uri().getHost(), service.uri().getPort())) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(bytes.getBytes(UTF_8));
      String answers = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return ANSWER
          .matcher(answers)
          .results()
          .map(match -> match.group(1) + " " + match.group(2))
          .toList();
    }
  }
}
