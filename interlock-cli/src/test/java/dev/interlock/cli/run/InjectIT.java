package dev.interlock.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InjectIT {
  private static final Path DIST = Path.of("target", "dist").toAbsolutePath();
  private static final String SHOP = Shop.class.getName();

  @TempDir
  Path folder;

  /** A program that has never heard of Interlock. */
  static final class Shop {
    private static final Object CART = new Object();
    private static final Object STOCK = new Object();

    public static void main(String[] arguments) throws InterruptedException {
      try {
        System.out.println("price " + price(2, 3));
        System.out.println("price " + price(2, 3));
      } catch (IOException failure) {
        System.out.println("caught " + failure.getMessage());
      }
      if (arguments.length > 0) {
        new Thread(Shop::sell, "seller").start();
        new Thread(Shop::refill, "refiller").start();
      }
    }

    static int price(int count, int each) throws IOException {
      return count * each;
    }

    static void sell() {
      synchronized (CART) {
        synchronized (STOCK) {
          System.out.println("sold");
        }
      }
    }

    static void refill() {
      synchronized (STOCK) {
        synchronized (CART) {
          System.out.println("refilled");
        }
      }
    }
  }

  @Test
  void aFailpointNeedsToMatchInOneJvmOnly() throws Exception {
    String chain = "1*return(7)->panic(java.io.IOException: no \"till\", sorry)";
    List<String> twoJvms = new ArrayList<>(List.of("sh", "-c", "\"$0\" -version && \"$0\" \"$@\""));
    twoJvms.addAll(Child.javaCommand(Shop.class));
    Child.Ended ended = run(
        twoJvms,
        "--inject=" + SHOP + "#price(int,int)=" + chain,
        "--inject=" + SHOP + "#main=sleep(1500)",
        "--inject=" + SHOP + "#main@exit=print(leaving)");
    assertThat(ended.output())
        .contains("price 7", "caught no \"till\", sorry")
        .containsPattern("(?m)^\\W*(Note\\W*)?leaving$");
    assertThat(ended.code()).isZero();
  }

  @Test
  void twoPointsThatWaitForEachOtherPinADeadlock() throws Exception {
    String sell = SHOP + "#sell@after-lock[1]";
    String refill = SHOP + "#refill@after-lock[1]";
    List<String> command = new ArrayList<>(Child.javaCommand(Shop.class));
    command.add("race");
    Child.Ended ended = run(
        command,
        "--stop-on-hang",
        "--inject=" + sell + "=until(" + refill + ")",
        "--inject=" + refill + "=until(" + sell + ")");
    assertThat(ended.output()).contains("seller", "refiller").doesNotContain("sold", "refilled");
    assertThat(ended.code()).isEqualTo(3);
  }

  @Test
  void aMethodThatIsNotThereStopsTheJvmBeforeItsMain() throws Exception {
    Child.Ended ended = run(Child.javaCommand(Shop.class), "--inject=" + SHOP + "#prize=panic");
    assertThat(ended.output())
        .containsOnlyOnce("matches nothing")
        .contains("\n  " + SHOP + "#price@entry")
        .doesNotContain("price 6");
    assertThat(ended.code()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "Shop#price,no such class was loaded.*\\n  dev.interlock.cli.run.InjectIT.Shop",
    "dev.interlock.cli.run.InjectIT$Shop#sell,no thread reached"
  })
  void aPointThatDoesNothingIsAnErrorWithOrWithoutTheCommand(String target, String error)
      throws Exception {
    String flag = "inject=" + target + "=panic";
    String agent = "-javaagent:" + DIST.resolve("agent/interlock-agent.jar") + "=" + flag;
    for (Child.Ended ended : List.of(
        run(Child.javaCommand(Shop.class), "--" + flag),
        Child.java(Shop.class, agent).in(folder).run())) {
      assertThat(ended.output()).contains("price 6").containsPattern(error);
      assertThat(ended.code()).isEqualTo(2);
    }
  }

  private Child.Ended run(List<String> command, String... options) throws Exception {
    return Child.of(DIST.resolve("bin/interlock").toString(), "run")
        .arguments(options)
        .arguments("--")
        .arguments(command.toArray(String[]::new))
        .in(folder)
        .run();
  }
}
