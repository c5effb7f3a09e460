package dev.interlock.agent.programs;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** A JDBC pool made of proxies, whose borrowers wait with a time limit. */
final class TinyPool {
  private TinyPool() {}

  static DataSource of(int size) {
    BlockingQueue<Connection> idle = new LinkedBlockingQueue<>();
    for (int i = 0; i < size; i++) {
      idle.add(proxy(Connection.class, (connection, method, arguments) -> {
        if (method.getName().equals("close")) {
          idle.add((Connection) connection);
        }
        return null;
      }));
    }
    return proxy(DataSource.class, (pool, method, arguments) -> idle.poll(1, TimeUnit.DAYS));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(TinyPool.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
