import { afterReaction, withObject } from "./cloud.js";
import type { About, Event, ResourceFailed, ResourceMoved } from "./events.js";
import {
  type Cloud,
  type Links,
  type ObjectId,
  type State,
  type TrackedObject,
  trackedAt,
  type World,
} from "./world.js";

/** The one place where the world changes. Pure: replay is a fold of this over a log. */
export function evolve(world: World, event: Event): World {
  const { state, cloud } = world;
  switch (event.type) {
    case "step-started":
      return { state, cloud, lastObject: world.lastObject, steps: world.steps + 1 };
    case "resource-created":
    case "resource-updated":
      return next(world, asCurrent(state, event.resource), inCloud(cloud, event), event.resource.object);
    case "resource-failed":
      return failed(world, event);
    case "resource-refreshed":
      return next(world, rewritten(state, event.resource));
    case "resource-imported": {
      const place = event.deposed ? asDeposed : asCurrent;
      return next(world, place(state, event.resource), cloud, event.resource.object);
    }
    case "resource-moved":
      return next(world, moved(state, event));
    case "resource-tainted":
      return changed(world, event, (resource) => rewritten(state, { ...resource, status: "tainted" }));
    case "resource-deposed":
      return changed(world, event, (resource) => asDeposed(without(state, resource), resource));
    case "resource-restored":
      return changed(world, event, (resource) => asCurrent(without(state, resource), resource));
    case "resource-found-missing":
    case "resource-forgotten":
      return next(world, without(state, event));
    case "resource-destroyed":
      return next(world, without(state, event), withObject(cloud, event.object, undefined));
    case "data-read":
      return next(world, { ...state, data: state.data.set(event.data.address, event.data) });
    case "data-removed":
      return next(world, { ...state, data: state.data.delete(event.address) });
    case "output-set":
      return next(world, withOutputs(state, state.outputs.set(event.output.name, event.output)));
    case "output-withdrawn":
      return next(world, withOutputs(state, state.outputs.delete(event.name)));
    case "cloud-drifted":
      return next(world, state, withObject(cloud, event.object, event.now), event.object);
    case "cloud-reacted":
      return next(world, state, afterReaction(cloud, event));
    case "step-finished":
    case "error-raised":
    case "change-planned":
    case "operation-started":
    case "provisioner-ran":
    case "provisioner-failed":
    case "unknown-aside":
      return world;
  }
}

function next(world: World, state: State, cloud: Cloud = world.cloud, object: ObjectId = 0): World {
  return { state, cloud, lastObject: Math.max(world.lastObject, object), steps: world.steps };
}

function changed(world: World, { address, object }: About, change: (resource: TrackedObject) => State): World {
  const resource = trackedAt(world.state, address, object);
  return resource ? next(world, change(resource)) : world;
}

function failed(world: World, event: ResourceFailed): World {
  if (event.leaves === "nothing") return world;
  const state = event.leaves === "tainted" ? asCurrent(world.state, event.resource) : world.state;
  return next(world, state, inCloud(world.cloud, event), event.resource.object);
}

function inCloud(cloud: Cloud, { resource, links }: { resource: TrackedObject; links: Links }): Cloud {
  const { object, type, value } = resource;
  return resource.stateOnly ? cloud : withObject(cloud, object, { object, type, value, links });
}

function withObjects(state: State, resources: State["resources"], deposed: State["deposed"]): State {
  return { resources, deposed, data: state.data, outputs: state.outputs };
}

function withOutputs({ resources, deposed, data }: State, outputs: State["outputs"]): State {
  return { resources, deposed, data, outputs };
}

function asCurrent(state: State, resource: TrackedObject): State {
  return withObjects(state, state.resources.set(resource.address, resource), state.deposed);
}

function asDeposed(state: State, resource: TrackedObject): State {
  return withObjects(state, state.resources, state.deposed.set(resource.object, resource));
}

function rewritten(state: State, resource: TrackedObject): State {
  return state.deposed.has(resource.object) ? asDeposed(state, resource) : asCurrent(state, resource);
}

function without(state: State, { address, object }: About): State {
  if (state.deposed.has(object)) return withObjects(state, state.resources, state.deposed.delete(object));
  if (state.resources.get(address)?.object !== object) return state;
  return withObjects(state, state.resources.delete(address), state.deposed);
}

function moved(state: State, event: ResourceMoved): State {
  const resource = trackedAt(state, event.address, event.object);
  if (!resource) return state;
  return (state.deposed.has(event.object) ? asDeposed : asCurrent)(without(state, event), {
    ...resource,
    address: event.to,
  });
}
