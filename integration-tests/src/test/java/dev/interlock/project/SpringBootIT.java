package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Await;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A repackaged application, with the versions of Micrometer and the rest that Spring Boot picks.
 */
class SpringBootIT {
  private static final String LABELS =
      "{application=\"shop\",lock=\"stock\",mode=\"exclusive\",site=\"shop.Stock.restock\"";

  @ParameterizedTest
  @ValueSource(strings = {"3.5.16", "4.2.0"})
  void oneBeanShowsTheLocksInActuator(String boot, @TempDir Path folder) throws Exception {
    SampleProject shop = new SampleProject(folder).add("spring-boot");
    shop.edit("pom.xml", "@boot.version@", boot);
    Installation.get()
        .maven()
        .in(folder, "-Dinterlock.version=" + Installation.VERSION, "-Dmaven.test.skip", "package")
        .output();

    try (Terminal terminal = new Terminal(folder)) {
      String log = terminal.type(
          "java -XX:TieredStopAtLevel=1 -jar target/shop-1.jar &", List.of("Started Application"));
      Server server = Server.announcedIn(log, "started on port ");
      for (int i = 0; i < 3; i++) {
        server.get("/restock");
      }

      assertThat(scrapeWith("interlock_lock_hold_seconds_count" + LABELS + "} 3\n", server))
          .contains("# TYPE interlock_lock_wait_seconds histogram")
          .contains("interlock_lock_wait_seconds_bucket" + LABELS + ",le=\"60.0\"} 3\n")
          .contains("interlock_lock_oldest_wait_seconds{", "interlock_findings_total{");
      assertThat(server.get("/actuator/metrics/interlock.lock.hold?tag=lock:stock"))
          .contains("{\"statistic\":\"COUNT\",\"value\":3.0}", "TOTAL_TIME");

      Server dog = Server.announcedIn(server.get("/watch"), "port ");
      assertThat(dog.get("/metrics")).contains("lock=\"stock\"");
      assertThat(dog.get("/v1/findings")).contains("\"findings\"");
      assertThat(dog.get("/")).contains("</html>");
    }
  }

  /** The binder looks once a second. */
  private static String scrapeWith(String line, Server server) {
    Await.until(
        () -> server.get("/actuator/prometheus").contains(line),
        () -> line + " in:\n" + server.get("/actuator/prometheus"));
    return server.get("/actuator/prometheus");
  }
}
