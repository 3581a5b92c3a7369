package dev.breakwater.client.reactor;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;

/**
 * The app's callbacks and handlers act below the hook. On a request to another provider, or with
 * one of our keys, this takes their headers and cookies off again just before the codec.
 */
final class ForeignHeaders extends ChannelOutboundHandlerAdapter {
  private final HttpHeaders meant;

  ForeignHeaders(HttpHeaders meant) {
    this.meant = meant;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The writer has the promise.
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (message instanceof HttpRequest request) {
      request.headers().set(meant);
    }
    context.write(message, promise);
    if (message instanceof HttpRequest && !context.isRemoved()) {
      context.pipeline().remove(this);
    }
  }
}
