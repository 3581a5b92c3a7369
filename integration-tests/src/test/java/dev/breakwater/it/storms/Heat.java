package dev.breakwater.it.storms;

import static java.util.stream.Collectors.joining;

import dev.breakwater.it.storms.app.Done;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * All the runs of one contender. Starting a JVM takes more processor time than a storm does, so
 * every JVM is warm before the first storm begins, and then plays several.
 */
final class Heat {
  private final Contender contender;
  private final Scores scores;
  private final List<Run> scored = new ArrayList<>();
  private final Timetable timetable;
  private final List<Run> warmUps;
  private final CountDownLatch warm;

  Heat(Contender contender, Choice choice, Scores scores) {
    this.contender = contender;
    this.scores = scores;
    for (Storm storm : choice.storms()) {
      choice.seeds().forEach(seed -> scored.add(new Run(storm, seed)));
    }
    int lanes = Math.min(choice.parallel(), scored.size());
    this.timetable = new Timetable(scored, choice.parallel());
    this.warmUps = LongStream.range(0, lanes).mapToObj(n -> new Run(Storms.WARM_UP, n)).toList();
    this.warm = new CountDownLatch(lanes);
  }

  void play() throws Exception {
    List<Run> runs = Stream.concat(warmUps.stream(), scored.stream()).toList();
    var settings = new ArrayList<String>();
    settings.add(runs.stream().map(Run::host).collect(joining(",", "hosts=", "")));
    runs.forEach(run -> settings.addAll(run.settings()));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      var lanes = new ExecutorCompletionService<Void>(threads);
      for (Run warmUp : warmUps) {
        var unused = lanes.submit(() -> playInOneJvm(warmUp, settings));
      }
      for (int i = 0; i < warmUps.size(); i++) {
        lanes.take().get();
      }
    } finally {
      threads.shutdownNow();
      runs.forEach(Run::close);
    }
  }

  private Void playInOneJvm(Run warmUp, List<String> settings) throws Exception {
    try (var lane = new Lane(contender, settings)) {
      if (lane.play(warmUp).calls().noneMatch(Done::answered)) {
        throw new IllegalStateException(contender.title + " answered no call of its warm-up");
      }
      warm.countDown();
      warm.await();
      // Storms that began together would send their calls in the same instants.
      Thread.sleep(137L * warmUps.indexOf(warmUp));
      for (Run run = timetable.next(); run != null; run = timetable.next()) {
        scores.add(run.storm, contender, lane.play(run));
        run.close();
      }
    }
    return null;
  }
}
