package dev.interlock.examples.http;

import dev.interlock.examples.oracle.PersistException;
import dev.interlock.examples.store.ConflictException;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;

/**
 * Answers one connection. It reads a request only when the last answer has been sent, so answers
 * keep their order and a client cannot queue work without bound.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends the connection.
final class RequestHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final Logger LOG = System.getLogger(RequestHandler.class.getName());

  private final Routes routes;

  RequestHandler(Routes routes) {
    this.routes = routes;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    context.channel().config().setAutoRead(false);
    boolean keepAlive = request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request);
    HttpVersion version = request.protocolVersion();
    route(request).whenComplete((answer, failure) -> {
      FullHttpResponse response = failure == null
          ? respond(context, HttpResponseStatus.OK, answer)
          : explain(
              context,
              failure instanceof CompletionException && failure.getCause() != null
                  ? failure.getCause()
                  : failure);
      HttpUtil.setKeepAlive(response.headers(), version, keepAlive);
      context.writeAndFlush(response).addListener(sent -> {
        if (keepAlive && sent.isSuccess()) {
          context.channel().config().setAutoRead(true);
        } else {
          context.close();
        }
      });
    });
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    LOG.log(
        failure instanceof IOException ? Level.DEBUG : Level.WARNING, "Connection lost", failure);
    context.close();
  }

  private CompletionStage<?> route(FullHttpRequest request) {
    try {
      if (request.decoderResult().isFailure()) {
        throw new BadRequestException("the request is malformed or too long");
      }
      if (request.headers().contains(HttpHeaderNames.ORIGIN)) {
        throw new BadRequestException(
            HttpResponseStatus.FORBIDDEN, "web pages may not call this service");
      }
      return routes.handle(request.method().name(), new Query(request.uri()));
    } catch (RuntimeException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  private static FullHttpResponse explain(ChannelHandlerContext context, Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof BadRequestException bad) {
      return respond(context, bad.status(), message);
    }
    if (failure instanceof ConflictException) {
      return respond(context, HttpResponseStatus.CONFLICT, message);
    }
    if (failure instanceof PersistException || failure instanceof RejectedExecutionException) {
      return respond(context, HttpResponseStatus.SERVICE_UNAVAILABLE, message);
    }
    LOG.log(Level.ERROR, "A request failed", failure);
    return respond(
        context, HttpResponseStatus.INTERNAL_SERVER_ERROR, "failed; see the service's log");
  }

  private static FullHttpResponse respond(
      ChannelHandlerContext context, HttpResponseStatus status, Object body) {
    FullHttpResponse response = new DefaultFullHttpResponse(
        HttpVersion.HTTP_1_1, status, ByteBufUtil.writeUtf8(context.alloc(), body + "\n"));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
        .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
    return response;
  }
}
