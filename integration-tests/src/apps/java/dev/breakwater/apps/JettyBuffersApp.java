package dev.breakwater.apps;

import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Makes calls, and prints how many failed and how many buffers were cleared after their release.
 */
public final class JettyBuffersApp implements ByteBufferPool {
  private final Queue<ByteBuffer> released = new ConcurrentLinkedQueue<>();

  public static void main(String[] arguments) throws Exception {
    var pool = new JettyBuffersApp();
    var client = new HttpClient();
    client.setByteBufferPool(pool);
    client.start();
    int failed = 0;
    for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
      try {
        client.GET(arguments[0]);
      } catch (ExecutionException cut) {
        failed++;
      }
    }
    client.stop();
    System.out.println("failed " + failed);
    System.out.println("cleared " + pool.released.stream().filter(BufferUtil::isEmpty).count());
  }

  /** A released buffer is full at once, as if another connection had read into it. */
  @Override
  public RetainableByteBuffer.Mutable acquire(int size, boolean direct) {
    ByteBuffer buffer = BufferUtil.allocate(size);
    return RetainableByteBuffer.wrap(buffer, () -> released.add(buffer.clear())).asMutable();
  }

  @Override
  public void clear() {}
}
