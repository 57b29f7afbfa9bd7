// A Rapier `World` lives in WebAssembly memory, so a serializer saves it. A restore replaces the world with all of its
// bodies, so keep a body's `handle` in the RAM, and look the body up on each tick.
// Rapier's snapshots leave out `userData`, event queues and character controllers.

import { ColliderDesc, init, RigidBodyDesc, World } from '@dimforge/rapier2d-compat';
import { ROM } from 'rcade';

await init();

const SCALE = 8; // pixels in a metre

export default ROM.init({
  name: 'rapier',
  screen: { width: 96, height: 64 },
  serializers: [
    {
      type: World,
      save: (world: World) => world.takeSnapshot(),
      restore: (bytes: Uint8Array) => World.restoreSnapshot(bytes),
      dispose: (world: World) => world.free(),
    },
  ],
  startup() {
    const world = new World({ x: 0, y: 30 });
    world.createCollider(ColliderDesc.cuboid(5, 0.5).setTranslation(6, 8));
    const balls = [3, 5, 6.3, 7.6].map((x) => {
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, x - 2));
      world.createCollider(ColliderDesc.ball(0.6).setRestitution(0.8), body);
      return body.handle;
    });
    return { world, balls };
  },
  custom(ram) {
    const { objects, held, actions } = ram;
    const player = objects.world.getRigidBody(objects.balls[0]!);
    player.applyImpulse({ x: 0.4 * (Number(held.right) - Number(held.left)), y: actions.up ? -14 : 0 }, true);
    objects.world.step();
    if (player.translation().y > 12) ram.restart();
  },
  draw(scene, { objects: { world, balls } }) {
    scene.rect(8, 60, 80, 4, { color: 14 });
    for (const [index, handle] of balls.entries()) {
      const { x, y } = world.getRigidBody(handle).translation();
      scene.circle(x * SCALE, y * SCALE, 0.6 * SCALE, { color: index === 0 ? 3 : 8 });
    }
  },
});
