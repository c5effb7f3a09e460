package loops;

import io.netty.channel.*;
import io.netty.util.concurrent.EventExecutorGroup;
import dev.interlock.annotation.*;
import dev.interlock.finding.Kind;
import dev.interlock.lock.*;
import dev.interlock.loop.Offload;
import dev.interlock.point.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

class Engine {
  final Mutex<int[]> engine = Mutex.of("engine", new int[1]);
  final Mutex<int[]> stats = Mutex.of("stats", new int[1], LockOption.BRIEF);
  final Mutex<int[]> conn = Mutex.of("conn", new int[1]);

  int query() { return engine.with(e -> e[0]) + conn.with(c -> c[0]); }
  void count() { stats.run(s -> s[0]++); }
}

class Slow extends SimpleChannelInboundHandler<String> {
  Engine engine;
  Offload offload;
  CompletableFuture<String> ready;

  protected void channelRead0(ChannelHandlerContext context, String request) { engine.query(); } // <- blocked-loop
  public void channelActive(ChannelHandlerContext context) { ready.join(); } // <- blocked-loop
  public void channelInactive(ChannelHandlerContext context) throws Exception { context.close().sync(); } // <- blocked-loop
  public void channelReadComplete(ChannelHandlerContext context) {
    offload.call(() -> 1, context.executor()).thenAccept(one -> engine.query()); // <- blocked-loop
  }
  void submits(Channel channel) { channel.eventLoop().execute(() -> engine.query()); } // <- blocked-loop
}

class Quick extends ChannelInboundHandlerAdapter {
  Engine engine;
  Offload offload;
  ExecutorService pool;

  Quick(Engine engine) { engine.query(); }

  public void channelRead(ChannelHandlerContext context, Object request) {
    engine.count();
    engine.engine.tryLock().ifPresent(Guard::close);
    offload.call(engine::query, context.executor()).thenAccept(context::writeAndFlush);
    pool.execute(() -> engine.query());
    CompletableFuture.supplyAsync(engine::query, pool).thenAcceptAsync(context::write, context.executor());
    CompletableFuture<Integer> answer = CompletableFuture.supplyAsync(engine::query, pool);
    answer.thenRunAsync(() -> answer.join(), context.executor());
    context.fireChannelRead(request);
    context.writeAndFlush(request).addListener(ChannelFutureListener.CLOSE);
  }
  void calledByAnAdministrator(ChannelHandlerContext context) { engine.query(); }
}

class OnItsOwnGroup extends ChannelInboundHandlerAdapter {
  Engine engine;

  public void channelRead(ChannelHandlerContext context, Object request) { engine.query(); }
  static void install(ChannelPipeline pipeline, EventExecutorGroup group) { pipeline.addLast(group, new OnItsOwnGroup()); }
}

interface Ticker { @OnEventLoop void tick(); }

class Annotated implements Ticker {
  Engine engine;

  public void tick() { engine.query(); } // <- blocked-loop
  @OnEventLoop void poll(Future<?> future) throws Exception { future.get(); } // <- blocked-loop
  @OnEventLoop void brief() { engine.count(); }
  void elsewhere() { engine.query(); }
}
