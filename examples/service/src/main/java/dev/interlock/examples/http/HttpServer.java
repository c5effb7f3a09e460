package dev.interlock.examples.http;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Accepts a bounded number of connections on loopback. Shutting the loop down closes them. */
public final class HttpServer extends ChannelInitializer<Channel> {
  private static final int MAX_CONNECTIONS = 1024;
  private static final int MAX_LINE_BYTES = 16 * 1024;
  private static final int IDLE_SECONDS = 60;

  private final ChannelGroup connections;
  private final Routes routes;

  private HttpServer(EventLoopGroup loop, Routes routes) {
    this.connections = new DefaultChannelGroup(loop.next());
    this.routes = routes;
  }

  /** Listens on {@code port}, or on a free one if it is 0, and returns the address. */
  public static InetSocketAddress listen(int port, EventLoopGroup loop, Routes routes)
      throws IOException {
    ChannelFuture bound = new ServerBootstrap()
        .group(loop)
        .channel(NioServerSocketChannel.class)
        .childHandler(new HttpServer(loop, routes))
        .bind(InetAddress.getLoopbackAddress(), port)
        .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(
          "cannot listen on port " + port + ": " + bound.cause().getMessage(), bound.cause());
    }
    return (InetSocketAddress) bound.channel().localAddress();
  }

  @Override
  protected void initChannel(Channel channel) {
    if (connections.size() == MAX_CONNECTIONS) {
      ChannelFuture unused = channel.close();
      return;
    }
    connections.add(channel);
    channel
        .pipeline()
        .addLast(
            new ReadTimeoutHandler(IDLE_SECONDS),
            new HttpServerCodec(MAX_LINE_BYTES, MAX_LINE_BYTES, MAX_LINE_BYTES),
            new HttpObjectAggregator(MAX_LINE_BYTES),
            new FlowControlHandler(),
            new RequestHandler(routes));
  }
}
