package dev.interlock.examples;

import dev.interlock.examples.http.Routes;
import dev.interlock.examples.oracle.Driver;
import dev.interlock.examples.oracle.Fence;
import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.oracle.Log;
import dev.interlock.examples.store.Database;
import dev.interlock.examples.store.Store;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes the parts of the service, so that a test can put one of its own in. */
public record Parts(
    BiFunction<Log, ScheduledExecutorService, Host> host,
    BiFunction<Driver, ScheduledExecutorService, Fence> fence,
    Function<Database, Store> store,
    Function<Routes.Backend, Routes> routes) {
  public static final Parts STANDARD = new Parts(Host::new, Fence::new, Store::new, Routes::new);

  public Parts withHost(BiFunction<Log, ScheduledExecutorService, Host> other) {
    return new Parts(other, fence, store, routes);
  }

  public Parts withFence(BiFunction<Driver, ScheduledExecutorService, Fence> other) {
    return new Parts(host, other, store, routes);
  }

  public Parts withStore(Function<Database, Store> other) {
    return new Parts(host, fence, other, routes);
  }

  public Parts withRoutes(Function<Routes.Backend, Routes> other) {
    return new Parts(host, fence, store, other);
  }
}
