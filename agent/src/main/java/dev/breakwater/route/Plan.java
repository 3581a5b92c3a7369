package dev.breakwater.route;

import dev.breakwater.config.Provider;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a call may go.
 *
 * @param provider the provider that the app called
 * @param asked the target that the app called
 * @param legs best first, and never empty
 * @param lastResort the text to answer with when every leg fails
 */
public record Plan(Provider provider, Target asked, List<Leg> legs, @Nullable String lastResort) {}
