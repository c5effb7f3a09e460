package dev.interlock.benchmarks.agent;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.Writer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;

/** A lock-heavy program with four threads. For each byte of input it works for one second. */
public enum Workload {
  /** An update and a query of one row, in memory. */
  H2 {
    @Override
    Operation perThread(int thread) throws SQLException {
      return bank("jdbc:h2:mem:bank;LOCK_TIMEOUT=10000", thread);
    }
  },

  /** The same in HSQLDB, which locks whole tables. */
  HSQLDB {
    @Override
    Operation perThread(int thread) throws SQLException {
      return bank("jdbc:hsqldb:mem:bank", thread);
    }
  },

  /** The same in Derby, whose pages, lock table and caches are all behind locks. */
  DERBY {
    @Override
    Operation perThread(int thread) throws SQLException {
      System.setProperty("derby.stream.error.method", "java.io.Writer.nullWriter");
      return bank("jdbc:derby:memory:bank;create=true", thread);
    }
  },

  /** A message sent and received through a queue of an embedded ActiveMQ, with no store. */
  BROKER {
    @Override
    Operation perThread(int thread) throws JMSException {
      jakarta.jms.Connection connection = new ActiveMQConnectionFactory(
              "vm://local?broker.persistent=false&broker.useJmx=false")
          .createConnection();
      connection.start();
      Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
      Queue queue = session.createQueue("orders" + thread);
      MessageProducer producer = session.createProducer(queue);
      MessageConsumer consumer = session.createConsumer(queue);
      return () -> {
        producer.send(session.createTextMessage("order"));
        Objects.requireNonNull(consumer.receive(TimeUnit.MINUTES.toMillis(1)), "a message is lost");
      };
    }
  },

  /** One formatted line through reload4j, which nests the monitors of logger and appender. */
  LOGGING {
    @Override
    Operation perThread(int thread) {
      if (thread == 0) {
        PatternLayout layout = new PatternLayout("%d{ISO8601} %-5p [%t] %c - %m%n");
        Logger.getRootLogger().addAppender(new WriterAppender(layout, Writer.nullWriter()));
      }
      Logger logger = Logger.getLogger("shop.orders.worker" + thread);
      return () -> logger.info("order " + ThreadLocalRandom.current().nextInt() + " accepted");
    }
  },

  /** Borrowing from Commons Pool and giving back, with nothing in between. */
  POOL {
    @Override
    Operation perThread(int thread) {
      return () -> Buffers.POOL.returnObject(Buffers.POOL.borrowObject());
    }
  };

  private static final int THREADS = 4;
  private static final int ROWS = 10_000;
  private static final int BATCH = 16;

  /** One unit of work. */
  interface Operation {
    void run() throws Exception;
  }

  private static final class Buffers extends BasePooledObjectFactory<byte[]> {
    static final GenericObjectPool<byte[]> POOL = new GenericObjectPool<>(new Buffers());

    @Override
    public byte[] create() {
      return new byte[1024];
    }

    @Override
    public PooledObject<byte[]> wrap(byte[] buffer) {
      return new DefaultPooledObject<>(buffer);
    }
  }

  abstract Operation perThread(int thread) throws Exception;

  private static Operation bank(String url, int thread) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    if (thread == 0) {
      try (Statement setup = connection.createStatement()) {
        setup.execute("CREATE TABLE account(id INT PRIMARY KEY, balance BIGINT)");
      }
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO account VALUES (?, 0)")) {
        for (int id = 0; id < ROWS; id++) {
          insert.setInt(1, id);
          insert.executeUpdate();
        }
      }
    }
    PreparedStatement update =
        connection.prepareStatement("UPDATE account SET balance = balance + 1 WHERE id = ?");
    PreparedStatement query =
        connection.prepareStatement("SELECT balance FROM account WHERE id = ?");
    return () -> {
      int id = ThreadLocalRandom.current().nextInt(ROWS);
      update.setInt(1, id);
      update.executeUpdate();
      query.setInt(1, id);
      try (ResultSet row = query.executeQuery()) {
        row.next();
      }
    };
  }

  /** Runs the named workload, printing the operations per second of each turn. */
  public static void main(String[] arguments) throws Exception {
    List<Callable<Long>> turns = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      Operation operation = valueOf(arguments[0]).perThread(thread);
      turns.add(() -> repeat(operation));
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      while (System.in.read() >= 0) {
        long start = System.nanoTime();
        long done = 0;
        for (Future<Long> turn : threads.invokeAll(turns)) {
          done += turn.get();
        }
        System.out.println(done * 1e9 / (double) (System.nanoTime() - start));
      }
    } finally {
      threads.shutdown();
    }
    System.exit(0); // A broker's threads would keep the JVM alive.
  }

  private static long repeat(Operation operation) throws Exception {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    long done = 0;
    while (done % BATCH != 0 || System.nanoTime() - end < 0) {
      operation.run();
      done++;
    }
    return done;
  }
}
