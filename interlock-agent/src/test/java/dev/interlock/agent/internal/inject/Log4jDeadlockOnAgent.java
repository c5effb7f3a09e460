package dev.interlock.agent.internal.inject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.junit.InterlockTest;
import dev.interlock.point.Gate;
import dev.interlock.point.Inject;
import dev.interlock.point.YieldPoint;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import org.apache.log4j.Appender;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Category;
import org.apache.log4j.Hierarchy;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.apache.log4j.spi.RootLogger;

/**
 * Log4j 1.2 locks a logger and then its appender, and renders the message under both. So a message
 * whose {@code toString} logs takes a logger after an appender (Apache Bugzilla 41214).
 */
class Log4jDeadlockOnAgent {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  // Not the shared hierarchy, since these loggers stay locked for good.
  private final Hierarchy loggers = new Hierarchy(new RootLogger(Level.INFO));
  private final Logger orders = loggers.getLogger("orders");
  private final Logger prices = loggers.getLogger("prices");

  private final Object orderThatLogs = new Object() {
    @Override
    public String toString() {
      prices.info("adding up");
      return "order 12";
    }
  };

  @InterlockTest(deadline = 180)
  void aMessageThatLogsDeadlocksWithAnOrdinaryOne() throws InterruptedException {
    Appender file = new WriterAppender(new SimpleLayout(), Writer.nullWriter());
    orders.addAppender(file);
    prices.addAppender(file);
    Thread seller = daemon("seller", () -> orders.info(orderThatLogs));
    Thread pricer = daemon("pricer", () -> prices.info("prices updated"));

    YieldPoint hasAppender = Inject.yieldPoint(AppenderSkeleton.class, "doAppend@after-lock");
    YieldPoint hasLogger = Inject.yieldPoint(Category.class, "callAppenders@after-lock");
    try (Gate first = hasAppender.gate().onlyThread(seller).arm();
        Gate second = hasLogger.gate().onlyThread(pricer).arm()) {
      seller.start();
      first.awaitArrival(PATIENCE);
      pricer.start();
      second.awaitArrival(PATIENCE);
    } // Both go on, each to the lock that the other holds.

    Finding hang = awaitHang();
    assertThat(hang.kind()).isEqualTo(Kind.DEADLOCK);
    assertThat(hang.threads()).map(Participant::name).containsOnly("seller", "pricer");
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /** The test's deadline bounds this. */
  private static Finding awaitHang() throws InterruptedException {
    List<Finding> findings = List.of();
    while (findings.isEmpty()) {
      findings = Diagnosis.ofThisJvm().findings();
    }
    return findings.get(0);
  }
}
