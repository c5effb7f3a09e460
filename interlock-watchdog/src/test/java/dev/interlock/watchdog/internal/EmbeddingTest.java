package dev.interlock.watchdog.internal;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.watchdog.Http;
import dev.interlock.watchdog.Watchdog;
import dev.interlock.watchdog.Wedge;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The watcher in a class loader of its own, as the agent or an application server has it. */
class EmbeddingTest {
  private final Set<String> loaded = ConcurrentHashMap.newKeySet();

  @Test
  void loadsNoViewOrServerUntilNeeded() throws Exception {
    runInOwnLoader(LookTwice.class);
    assertThat(loaded)
        .contains(Watcher.class.getName())
        .noneMatch(name -> name.matches("(gg.jte|io.prometheus|com.fasterxml|com.sun.net).*"));
  }

  @Test
  void letsItsClassLoaderGoOnceClosed() throws Exception {
    WeakReference<ClassLoader> loader = runInOwnLoader(UseEverything.class);
    until(() -> {
      System.gc();
      return loader.refersTo(null);
    });
  }

  private WeakReference<ClassLoader> runInOwnLoader(Class<?> program) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            loaded.add(name);
            return super.loadClass(name, resolve);
          }
        }) {
      Object run = loader.loadClass(program.getName()).getConstructor().newInstance();
      assertThat(((Callable<?>) run).call()).isEqualTo(true);
      return new WeakReference<>(loader);
    }
  }

  public static final class LookTwice implements Callable<Boolean> {
    @Override
    public Boolean call() throws Exception {
      CountDownLatch looks = new CountDownLatch(2);
      Settings settings = new Settings();
      settings.interval = Duration.ofMillis(1);
      settings.sources.add((snapshot, threads) -> looks.countDown());
      try (Watcher watcher = Watcher.start(settings)) {
        return looks.await(60, TimeUnit.SECONDS) && watcher.report().findings().isEmpty();
      }
    }
  }

  public static final class UseEverything implements Callable<Boolean> {
    @Override
    public Boolean call() throws Exception {
      Path bundles = Files.createTempDirectory(Path.of("target"), "bundles");
      ExecutorService loop = Executors.newSingleThreadExecutor();
      try (Registration quiet = Log.redirect((level, message) -> {});
          Wedge wedge = Wedge.deadlock("worker");
          Watchdog dog = Watchdog.builder()
              .port(0)
              .bundles(bundles)
              .interval(Duration.ofMillis(10))
              .eventLoop("io", loop)
              .start()) {
        until(() -> !dog.active().isEmpty());
        for (String path : List.of("/", "/metrics", "/v1/findings", "/v1/health")) {
          Http.get(dog.port(), path);
        }
      } finally {
        loop.shutdown();
      }
      return bundles.toFile().list().length == 1;
    }
  }
}
