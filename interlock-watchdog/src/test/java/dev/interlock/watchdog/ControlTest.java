package dev.interlock.watchdog;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.interlock.point.Failpoint;
import dev.interlock.point.YieldPoint;
import dev.interlock.watchdog.internal.http.Addresses;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ControlTest {
  private static final Failpoint SAVE = Failpoint.of("shop::cart::after_load_before_save");
  private static final YieldPoint PAID = YieldPoint.of("shop::pay::after_charge_before_ship");
  private static final String FAILPOINT = "/shop::cart::after_load_before_save";
  private static final String GATE = "/gates/shop::pay::after_charge_before_ship";

  private Watchdog dog;

  @BeforeEach
  void start() throws IOException {
    dog = Watchdog.builder().withoutServer().withoutBundles().controlPort(0).start();
  }

  @AfterEach
  void close() {
    dog.close();
  }

  @Test
  void drivesAFailpointAsGofailDoes() throws IOException {
    assertThat(call("GET", FAILPOINT, "").status()).isEqualTo(404);
    assertThat(call("PUT", FAILPOINT.replace(":", "%3A"), "1*return(\"full\")").status())
        .isEqualTo(204);
    assertThat(SAVE.hit(text -> text)).contains("full");
    assertThat(call("GET", FAILPOINT, "").body()).isEqualTo("1*return(\"full\")\n");
    assertThat(call("GET", FAILPOINT + "/count", "").body()).isEqualTo("1");
    assertThat(call("PUT", FAILPOINT, "5*").status()).isEqualTo(400);
    assertThat(call("DELETE", FAILPOINT, "").status()).isEqualTo(204);
    assertThat(call("DELETE", FAILPOINT, "").status()).isEqualTo(400);
    assertThat(call("GET", FAILPOINT + "/count", "").status()).isEqualTo(404);
    assertThat(call("GET", "/", "").body()).contains(FAILPOINT.substring(1) + "=\n");
    assertThat(call("POST", FAILPOINT, "off").head()).contains(" 405", "Allow: GET, PUT, DELETE");
  }

  @Test
  void appliesAllOfAListOrNone() throws IOException {
    String entry = FAILPOINT.substring(1) + "=off";
    assertThat(
            call("PUT", "/Failpoints", entry + ";shop::a::after_b_before_c=bad").status())
        .isEqualTo(400);
    assertThat(call("GET", FAILPOINT, "").status()).isEqualTo(404);
    assertThat(call("PUT", "/failpoints", entry).status()).isEqualTo(204);
    assertThat(call("GET", "/", "").body()).contains(entry + "\n");
    call("DELETE", FAILPOINT, "");
  }

  @Test
  void armsAwaitsAndReleasesAGate() throws Exception {
    assertThat(call("PUT", GATE, "").status()).isEqualTo(204);
    assertThat(call("PUT", GATE, "").status()).isEqualTo(409);
    assertThat(call("GET", GATE + "/await?timeout=1", "").status()).isEqualTo(504);
    assertThat(call("GET", GATE + "/await?timeout=5s", "").status()).isEqualTo(400);
    CompletableFuture<Void> first = PAID.pass(Runnable::run).toCompletableFuture();
    CompletableFuture<Void> second = PAID.pass(Runnable::run).toCompletableFuture();
    assertThat(call("GET", GATE + "/await?n=2", "").body()).isEqualTo("arrivals=2\nparked=2\n");
    assertThat(call("PUT", GATE + "/release-one", "").status()).isEqualTo(204);
    first.get(60, SECONDS);
    assertThat(second).isNotDone();
    assertThat(call("GET", "/gates", "").body()).contains("after_charge_before_ship=armed\n");
    assertThat(call("DELETE", GATE, "").status()).isEqualTo(204);
    second.get(60, SECONDS);
  }

  @Test
  void aGateThatWasNeverReachedOrIsMisnamedIsAnError() throws IOException {
    call("PUT", GATE, "");
    assertThat(call("DELETE", GATE, "").status()).isEqualTo(409);
    assertThat(call("GET", GATE, "").status()).isEqualTo(404);
    assertThat(call("PUT", "/gates/Not%20A%20Name", "").status()).isEqualTo(400);
  }

  @Test
  void closingReleasesWhatAClientLeftParked() throws Exception {
    call("PUT", GATE, "");
    CompletableFuture<Void> parked = PAID.pass(Runnable::run).toCompletableFuture();
    assertThat(parked).isNotDone();
    dog.close();
    parked.get(60, SECONDS);
  }

  @Test
  void isServedOnlyWhenAskedAndOnlyToLoopbackNames() throws IOException {
    assertThat(Http.send(dog.controlPort(), "PUT", FAILPOINT, "panic", "shop.example")
            .status())
        .isEqualTo(403);
    try (Watchdog plain = Watchdog.builder().port(0).withoutBundles().start()) {
      assertThatIllegalStateException().isThrownBy(plain::controlPort);
    }
  }

  @Test
  void anEmptyHostInTheVariableMeansLoopback() {
    assertThat(Addresses.ofControl(" :2381 ")).isEqualTo(Addresses.loopback(2381));
    assertThat(Addresses.ofControl("")).isNull();
    assertThatIllegalArgumentException().isThrownBy(() -> Addresses.ofControl("2381"));
  }

  private Http call(String method, String path, String body) throws IOException {
    return Http.send(dog.controlPort(), method, path, body);
  }
}
