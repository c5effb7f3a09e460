package dev.interlock.examples;

import dev.interlock.examples.http.HttpServer;
import dev.interlock.examples.http.Routes;
import dev.interlock.examples.oracle.Driver;
import dev.interlock.examples.oracle.Fence;
import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.oracle.Log;
import dev.interlock.examples.store.Database;
import dev.interlock.examples.store.Store;
import dev.interlock.loop.EventLoop;
import dev.interlock.loop.Offload;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/**
 * One node of a service whose timestamps only ever rise, even across a crash.
 *
 * <p>One event loop runs the {@link Routes}, the {@link Fence} and the {@link Host}. It never
 * blocks: the {@link Store} is called on two bounded pools, so that slow searches cannot take the
 * thread that the {@link Log} needs.
 */
public final class TimestampService implements AutoCloseable {
  private static final int MAX_QUEUED = 256;
  private static final long CLOSE_SECONDS = 10;

  private final EventLoopGroup loop =
      new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("io"), NioIoHandler.newFactory());
  private final Offload logWriter = Offload.create("log", 1, MAX_QUEUED);
  private final Offload workers = Offload.create("store", 4, MAX_QUEUED);
  private final Store store;
  private final Host host;
  private final Driver driver;
  private final Fence fence;
  private final URI uri;

  /**
   * Takes over the database and listens on a port of loopback, or on a free one if it is 0. The
   * node issues no timestamp until it {@linkplain #lead leads}.
   */
  public TimestampService(int port, Database database, Parts parts) throws IOException {
    store = parts.store().apply(database);
    host = parts.host().apply(new Log(store::raiseHighWater, logWriter, loop), loop);
    driver = new Driver(host, loop);
    fence = parts.fence().apply(driver, loop);
    Routes routes = parts.routes().apply(new Routes.Backend(host, fence, store, workers, loop));

    EventLoop.mark("io", loop);
    host.start();
    fence.start();
    try {
      InetSocketAddress address = HttpServer.listen(port, loop, routes);
      uri = URI.create("http://" + NetUtil.toSocketAddressString(address));
    } catch (IOException | RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** Makes this node the leader of an epoch. The stage completes when it is serving. */
  public CompletionStage<Fence.State> lead(long epoch) {
    CompletableFuture<Fence.State> serving = new CompletableFuture<>();
    fence.observe(state -> {
      if (state.serving() && state.epoch() == epoch) {
        serving.complete(state);
      }
    });
    driver.grant(epoch);
    return serving;
  }

  public URI uri() {
    return uri;
  }

  public EventLoopGroup loop() {
    return loop;
  }

  public Host host() {
    return host;
  }

  public Driver driver() {
    return driver;
  }

  public Fence fence() {
    return fence;
  }

  /** Drops the connections. Whatever has been answered is on disk already. */
  @Override
  public void close() {
    workers.close();
    logWriter.close();
    CompletionStage<?> unused = host.stop();
    loop.shutdownGracefully(0, CLOSE_SECONDS, TimeUnit.SECONDS)
        .awaitUninterruptibly(CLOSE_SECONDS, TimeUnit.SECONDS);
    store.close();
  }
}
