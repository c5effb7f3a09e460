package dev.interlock.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.explore.Explorer;
import dev.interlock.finding.Kind;
import dev.interlock.point.YieldPoint;
import dev.interlock.testing.Await;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

class NettyTest {
  static final YieldPoint POINT = YieldPoint.of("netty::handler::before_reply");

  @InterlockTest
  void theBlockingFormIsRefusedOnAnIoLoopThatNobodyMarked(ExpectedFindings findings) {
    findings.expect(Kind.BLOCKED_LOOP);
    EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
        1, Executors.defaultThreadFactory(), NioIoHandler.newFactory());
    try {
      assertThatThrownBy(() -> loops.submit(POINT::block).get(20, SECONDS))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll("Netty's event loop", "pass(executor)");
    } finally {
      loops.shutdownGracefully(0, 0, SECONDS).addListener(done -> {});
    }
  }

  @Test
  void theExplorerNamesWorkThatEscapesToAnIoLoop() {
    Thread[] loop = new Thread[1];
    ThreadFactory factory = task -> loop[0] = new Thread(task, "io-1");
    EventLoopGroup loops = new MultiThreadIoEventLoopGroup(1, factory, NioIoHandler.newFactory());
    try {
      loops.execute(() -> {});
      Await.until(() -> Arrays.toString(loop[0].getStackTrace()).contains("doSelect"));

      assertThatThrownBy(
              () -> Explorer.create().explore(run -> loops.submit(() -> {}).await(60, SECONDS)))
          .hasMessageContaining("the pool of \"io-1\"");
    } finally {
      loops.shutdownGracefully(0, 0, SECONDS).addListener(done -> {});
    }
  }

  @InterlockTest
  void itIsAllowedOnNettysExecutorForBlockingHandlers() throws Exception {
    EventExecutor executor = new DefaultEventExecutor();
    try {
      assertThat(executor.submit(POINT::block, "passed").get(20, SECONDS)).isEqualTo("passed");
    } finally {
      executor.shutdownGracefully(0, 0, SECONDS).addListener(done -> {});
    }
  }
}
