package dev.interlock.lock;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.testing.Await;
import dev.interlock.testing.Child;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Generated code, whose every class is a new site. {@code -Dtrial.full} makes a million. */
class ManySitesTest {
  private static final boolean FULL = System.getProperty("trial.full") != null;

  /** Is copied under other names. */
  public static final class Site0000000 implements Consumer<List<Mutex<Integer>>> {
    @Override
    public void accept(List<Mutex<Integer>> locks) {
      for (Mutex<Integer> lock : locks) {
        lock.lock().close();
      }
    }
  }

  private static final class Copier extends ClassLoader {
    private final String template;

    Copier() throws Exception {
      try (InputStream in = getClass().getResourceAsStream("ManySitesTest$Site0000000.class")) {
        template = new String(in.readAllBytes(), ISO_8859_1);
      }
    }

    @SuppressWarnings("unchecked") // It is a copy of such a class.
    Consumer<List<Mutex<Integer>>> copy(int number) throws ReflectiveOperationException {
      byte[] file =
          template.replace("Site0000000", "Site" + (1_000_000 + number)).getBytes(ISO_8859_1);
      return (Consumer<List<Mutex<Integer>>>)
          defineClass(null, file, 0, file.length).getConstructor().newInstance();
    }
  }

  static final class Generates {
    public static void main(String[] args) throws Exception {
      List<Mutex<Integer>> locks = IntStream.range(0, Integer.parseInt(args[1]))
          .mapToObj(i -> Mutex.of("name" + i, i))
          .toList();
      WeakReference<Copier> first = useThousandSites(locks, 0);
      for (int from = 1000; from < Integer.parseInt(args[0]); from += 1000) {
        useThousandSites(locks, from);
      }
      Await.until(() -> {
        System.gc();
        return first.refersTo(null);
      });
      List<LockSeries> all = LockInspector.series();
      System.out.println("named "
          + all.stream().filter(series -> !series.site().equals("(other)")).count() + ", holds "
          + all.stream().mapToLong(series -> series.holds().count()).sum() + ".");
    }

    private static WeakReference<Copier> useThousandSites(List<Mutex<Integer>> locks, int from)
        throws Exception {
      Copier copier = new Copier();
      for (int number = from; number < from + 1000; number++) {
        copier.copy(number).accept(locks);
      }
      return new WeakReference<>(copier);
    }
  }

  @Test
  void sitesBeyondTheCapCostOneWarningLoseNoCountAndKeepNoClass() throws Exception {
    int sites = FULL ? 1_000_000 : 1000;
    int names = FULL ? 1 : 35;
    // Strict locks look up every site, and not only a sample.
    Child child = Child.java(
        Generates.class,
        "-Dinterlock.strict=true",
        "-Xmx80m",
        "-XX:MaxMetaspaceSize=64m",
        "-XX:+UseSerialGC");
    assertThat(child.arguments("" + sites, "" + names).output())
        .containsOnlyOnce("more than 32768 pairs of a lock and a site")
        .contains("named 32768, holds " + sites * names + ".");
  }
}
