package dev.breakwater.it.puppet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.ObjectName;

/** Obeys a test until it hangs up, then returns from main: the JVM has to end by itself. */
public final class Puppet implements Controls {
  private record Running(Exchange exchange, Thread caller) {
    Exchange awaitResponse() {
      return unchecked(
          () -> {
            caller.join();
            return exchange;
          });
    }
  }

  private final Driver driver;
  private final ExecutorService workers = Executors.newCachedThreadPool(Puppet::daemon);
  private final Map<Integer, Running> calls = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();

  private Puppet(Driver driver) {
    this.driver = driver;
  }

  /** Takes the driver's class name and the test's port. */
  public static void main(String[] args) throws Exception {
    var driver = Class.forName(args[0]).asSubclass(Driver.class).getConstructor().newInstance();
    var puppet = new Puppet(driver);
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]))) {
      puppet.serve(new Wire(socket));
    }
  }

  private void serve(Wire wire) throws ClassNotFoundException {
    while (true) {
      Wire.Command command = wire.receive(Wire.Command.class);
      if (command == null) {
        return;
      }
      workers.execute(
          () -> {
            try {
              wire.send(obey(command));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
  }

  private Wire.Result obey(Wire.Command command) {
    Method method =
        Arrays.stream(Controls.class.getMethods())
            .filter(candidate -> candidate.getName().equals(command.method()))
            .findFirst()
            .orElseThrow();
    try {
      Object value = method.invoke(this, command.arguments().toArray());
      return new Wire.Result(command.number(), value, null);
    } catch (InvocationTargetException e) {
      return new Wire.Result(command.number(), null, Failure.of(e.getCause()));
    } catch (IllegalAccessException e) {
      throw new LinkageError("Controls is public", e);
    }
  }

  @Override
  public int start(Call call) {
    var exchange = new Exchange();
    Thread caller = daemon(() -> exchange.send(driver, call));
    int number = numbers.incrementAndGet();
    calls.put(number, new Running(exchange, caller));
    caller.start();
    return number;
  }

  @Override
  public Outcome read(int call, int bytes) {
    return calls.get(call).awaitResponse().read(bytes);
  }

  @Override
  public void close(int call) {
    calls.get(call).awaitResponse().close();
  }

  @Override
  public void cancel(int call) {
    calls.get(call).exchange().cancel();
  }

  @Override
  public void interrupt(int call) {
    calls.get(call).caller().interrupt();
  }

  @Override
  public void abandon(int call) {
    calls.remove(call);
  }

  @Override
  public Map<String, Integer> bulk(Call template, int count, int concurrency) {
    var tally = new ConcurrentHashMap<String, Integer>();
    var next = new AtomicInteger();
    Callable<Void> caller =
        () -> {
          for (int n = next.getAndIncrement(); n < count; n = next.getAndIncrement()) {
            var exchange = new Exchange();
            String body = template.body().replace("{n}", String.valueOf(n));
            exchange.send(driver, template.withBody(body));
            tally.merge(exchange.read(Integer.MAX_VALUE).summary(), 1, Integer::sum);
          }
          return null;
        };
    List<Callable<Void>> callers = Collections.nCopies(concurrency, caller);
    for (Future<Void> done : unchecked(() -> workers.invokeAll(callers))) {
      unchecked(done::get);
    }
    return tally;
  }

  @Override
  public Object attribute(String bean, String name) {
    return unchecked(
        () -> ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(bean), name));
  }

  @Override
  public Object invoke(String bean, String operation) {
    return unchecked(
        () ->
            ManagementFactory.getPlatformMBeanServer()
                .invoke(new ObjectName(bean), operation, null, null));
  }

  @Override
  public List<String> threads() {
    return Thread.getAllStackTraces().entrySet().stream()
        .map(thread -> thread.getKey().getName() + " " + Arrays.toString(thread.getValue()))
        .toList();
  }

  @Override
  public void collectGarbage() {
    System.gc();
  }

  @Override
  public void shutDownClient() {
    // A finished call can hold on to its client, and some clients close only when collected.
    calls.clear();
    unchecked(
        () -> {
          driver.shutDown();
          return null;
        });
  }

  private static <T> T unchecked(Callable<T> task) {
    try {
      return task.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static Thread daemon(Runnable task) {
    var thread = new Thread(task, "puppet");
    thread.setDaemon(true);
    return thread;
  }
}
