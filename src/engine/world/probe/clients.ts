import { NotLoaded } from '../../base/errors';
import type { ClientNote, ClientsPicture } from '../../frames/clients';
import type { Client } from '../../server/client';
import type { Server } from '../../server/server';
import type { Reel } from './reel';

/** It follows the consoles' connections for one step. */
export interface ClientsCamera {
  record(reel: Reel, client: Client, note: ClientNote): void;
  picture(db: number): ClientsPicture;
}

type CameraClass = new (server: Server) => ClientsCamera;

/** It arrives with the commands that queue, block and subscribe. Until then there is nothing to record. */
let cameraClass: CameraClass | null = null;

export function provideClientsCamera(provided: CameraClass): void {
  cameraClass = provided;
}

export function clientsCameraFor(server: Server): ClientsCamera | null {
  return cameraClass && new cameraClass(server);
}

export function pictureClients(server: Server, db: number): ClientsPicture {
  const camera = clientsCameraFor(server);
  if (camera === null) throw new NotLoaded('The picture of the clients is not loaded');
  return camera.picture(db);
}
